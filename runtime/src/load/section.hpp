// A section in a world. Its chunks point into its file, and ask it for each column when that is first used: only then
// is the column checked, and copied if it holds references or has another layout than the program's.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "base/conversion.hpp"
#include "ecs/store.hpp"
#include "format/text_table.hpp"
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

struct SectionSetting {
  Store& store;
  Conversions& conversions;
  class Section* global = nullptr;  // the section that imports name
  std::uint32_t instance = 0;       // zero for a prefab, whose entities are hidden
};

class Section final : public ChunkSource, public Origin {
 public:
  // Adds the chunks to the store. Its entities are erased with it, wherever they are, unless they have left its home.
  static Result<std::unique_ptr<Section>> adopt(SectionFile file, const SectionSetting& setting);

  Section(SectionFile file, const SectionSetting& setting);
  ~Section();

  const SectionFile& file() const { return file_; }
  Home& home() { return home_; }

  // Opens every column and text table now. The first failure is returned instead of reported to the store: the caller
  // drops the section, so the world is not damaged.
  Result<> open_all();

  // Empty if they are damaged.
  const TextTable& ids() { return open(ids_, *file_.directory().ids()); }
  const TextTable& names() { return open(names_, *file_.directory().names()); }

  // These go by what was baked: the entity may have gone since.
  Entity find(std::uint64_t id_hash);
  Entity find_former(std::uint64_t id_hash);
  Entity entity_numbered(std::uint32_t number) const;
  std::uint32_t number_of(Entity entity) const;

  std::uint64_t baked_bytes(const Chunk& chunk) const;

  bool open_column(const Chunk& chunk, Slot& slot, std::size_t part) override;

 private:
  struct BakedChunk {
    const BakedArchetype* archetype;
    std::uint32_t position;      // among the archetype's
    std::uint32_t first_number;  // of its entities, in the section
    std::uint32_t first_index;   // of their handles
  };

  // A component's columns in one chunk, as baked and as the world wants them.
  struct BakedSlot {
    const ComponentLayout& from;
    const ComponentLayout& to;
    std::span<const format::Region> regions;
    std::uint32_t rows;
    Slot& slot;
  };

  struct LazyTable {
    std::once_flag opened;
    TextTable table;
  };

  void add_chunks();
  const TextTable& open(LazyTable& lazy, const format::TextTable& baked);

  Result<std::span<const std::byte>> read_region(const BakedSlot& baked, std::size_t region) const;
  Result<> open_bits(const BakedSlot& baked);
  Result<> open_part(const BakedSlot& baked, std::size_t part);
  Result<> open_rearranged(const BakedSlot& baked);
  Result<> open_buffers(const BakedSlot& baked);
  Result<> fit_values(const BakedSlot& baked, const std::byte* from, std::byte* to, std::size_t count);
  Result<> rebase(const BakedSlot& baked, const EntityField& field, std::byte* values, std::size_t stride,
                  std::size_t count);

  SectionFile file_;
  Store& store_;
  Section* global_;
  Conversions& conversions_;
  Home home_;
  std::vector<BakedChunk> chunks_;
  LazyTable ids_;
  LazyTable names_;
  std::once_flag former_ids_opened_;
  std::span<const format::FormerId> former_ids_;
  Reporter* faults_ = &store_.reporter();
};

}  // namespace kiln::detail
