// A section in a world. Its chunks point into its file, and ask it for each column when that is first used: only then
// is the column checked, and copied if it holds references or has another layout than the program's.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "ecs/store.hpp"
#include "format/text_table.hpp"
#include "load/conversion.hpp"
#include "load/section_file.hpp"
#include "load/text_table.hpp"

namespace kiln::detail {

// What the sections of one scene share: its conversions, each made and logged once.
class Conversions {
 public:
  const Conversion& between(const ComponentLayout& from, const ComponentLayout& to, Reporter& reporter);

 private:
  std::mutex mutex_;
  std::map<std::pair<const ComponentLayout*, const ComponentLayout*>, Conversion> made_;
};

class Section final : public ChunkSource {
 public:
  // Adds the chunks to the store, until it is destroyed. `global` is the section that imports name, if there is one.
  static Result<std::unique_ptr<Section>> adopt(SectionFile file, Store& store, Section* global,
                                                Conversions& conversions);

  Section(SectionFile file, Store& store, Section* global, Conversions& conversions);
  ~Section();

  const SectionFile& file() const { return file_; }
  std::deque<Chunk>& chunks() { return chunks_; }

  // Opens every column and text table now. The first failure is returned instead of reported to the store: the caller
  // drops the section, so the world is not damaged.
  Result<> open_all();

  // Empty if they are damaged.
  const TextTable& ids() { return open(ids_, *file_.directory().ids()); }
  const TextTable& names() { return open(names_, *file_.directory().names()); }

  Entity find(std::uint64_t id_hash);
  Entity find_former(std::uint64_t id_hash);
  std::string_view id_of(const Chunk& chunk, std::uint32_t row);
  std::uint64_t baked_bytes(const Chunk& chunk) const;

  Opened open_column(const Chunk& chunk, std::size_t column) override;

 private:
  // Where a chunk came from.
  struct Origin {
    const BakedArchetype* archetype;
    std::uint32_t chunk;
    std::uint32_t first_number;  // of its entities, in the section
    std::uint32_t first_index;   // of their handles
  };

  struct LazyTable {
    std::once_flag opened;
    TextTable table;
  };

  void add_chunks();
  const Origin& origin_of(const Chunk& chunk) const;
  Entity entity_numbered(std::uint32_t number) const;
  const TextTable& open(LazyTable& lazy, const format::TextTable& baked);
  Result<Opened> read_column(const Chunk& chunk, std::size_t column);
  Result<Opened> fit_values(std::span<const std::byte> baked, std::uint32_t rows, const ComponentLayout& from,
                            const ComponentLayout& to);
  bool rebase(std::byte* reference);

  SectionFile file_;
  Store& store_;
  Section* global_;
  Conversions& conversions_;
  Entity first_;
  std::uint64_t indices_ = 0;
  std::unique_ptr<Column[]> columns_;
  std::deque<Chunk> chunks_;
  std::vector<Origin> origins_;  // one for each chunk
  LazyTable ids_;
  LazyTable names_;
  std::once_flag former_ids_opened_;
  std::span<const format::FormerId> former_ids_;
  Reporter* faults_ = &store_.reporter();
};

// Every chunk's source is a section.
inline Section& section_of(const Chunk& chunk) {
  return static_cast<Section&>(chunk.source());
}

}  // namespace kiln::detail
