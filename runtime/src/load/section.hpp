// A section in a world. Its chunks point into its file, and ask it for each column when that is first used: only then
// is the column checked, and copied if it holds references or places, or has another layout than the program's.
//
// It is staged, entered, and has left, in that order. Only the middle of those needs the game's thread.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/conversion.hpp"
#include "base/space.hpp"
#include "ecs/store.hpp"
#include "format/text_table.hpp"
#include "load/asset_table.hpp"
#include "load/identity.hpp"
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

class Section;

struct SectionSetting {
  Store* store = nullptr;
  std::shared_ptr<Conversions> conversions = std::make_shared<Conversions>();
  std::shared_ptr<Section> global;  // the section that imports name
  std::uint32_t instance = 0;       // zero for a prefab, whose entities are hidden
  CopyName copy;
  bool remembers = false;
  Placement placement;
  DVec3 origin{0};  // of the world
};

// For a structural change.
Archetype& archetype_for(std::span<const ComponentLayout* const> layouts, const std::shared_ptr<const Catalog>& catalog,
                         Store& store);

class Section final : public ChunkSource, public HandleRange {
 public:
  // Takes handles and builds the chunks. `archetypes` are those of the file's.
  static Result<std::shared_ptr<Section>> stage(SectionFile file, const SectionSetting& setting,
                                                std::vector<Archetype*> archetypes);

  // The same, for a structural change.
  static Result<std::shared_ptr<Section>> stage(SectionFile file, const SectionSetting& setting);

  Section(SectionFile file, SectionSetting setting);
  ~Section();

  void enter();

  // Its entities go, wherever they are, unless they have gone to another home; `has_survivors` if some have been copied
  // to one. If some were detached, it stays their range and must be kept until the entity table gives it back as
  // spent.
  void leave(bool has_survivors);
  bool is_entered() const { return is_entered_; }

  // Frees what it no longer needs once it has left.
  void clear() {
    Tables::clear(home_, store_.pool());
    assets = nullptr;
  }

  const SectionFile& file() const { return file_; }
  const SectionSetting& setting() const { return setting_; }
  Home& home() { return home_; }
  bool has_ties() const { return dealt != 0; }

  // From the scene's coordinates, and from those in the file. Columns that are open are the caller's to shift.
  Space scene_space() const { return {setting_.placement, setting_.origin}; }
  const Space& space() const { return space_; }
  Space space_for(DVec3 origin) const;
  void set_origin(DVec3 origin);

  // Opens every column and text table now. The first failure is returned instead of reported to the store: the caller
  // drops the section, so the world is not damaged.
  Result<> open_all();

  // Has a failure returned in the same way.
  Result<> attempt(FunctionRef<void()> work);

  // Empty if they are damaged.
  const TextTable& ids() { return open(ids_, *file_.directory().ids()); }
  const TextTable& names() { return open(names_, *file_.directory().names()); }
  std::span<const format::FormerId> former_ids();

  // These go by what was baked: the entity may have gone since.
  Entity find(std::uint64_t id_hash);
  Entity find_former(std::uint64_t id_hash);
  Entity entity_numbered(std::uint32_t number) const;
  std::uint32_t number_of(Entity entity) const;

  // Null unless it is one of those that its baked references can name.
  Reference reference_to(Entity entity);

  // Which of its baked chunks has the entity, and in which row.
  std::pair<std::uint32_t, std::uint32_t> row_of(std::uint32_t number) const;
  std::uint32_t first_number_of(std::uint32_t chunk) const { return chunks_[chunk].first_number; }
  std::size_t chunk_count() const { return chunks_.size(); }

  // Builds one of those, as baked and with no column open.
  Chunk& stage_chunk(std::uint32_t chunk, Home& home);

  // For a section that has left: gives its types their layouts again.
  void restore_types();

  // The bytes in the file, unchecked. Null unless the entity was baked with that component, laid out so.
  const std::byte* baked_value(std::uint32_t number, const ComponentLayout& layout) const;

  std::uint64_t baked_bytes(const Chunk& chunk) const;

  bool open_column(const Chunk& chunk, Slot& slot, std::size_t part) override;
  std::span<const std::byte> stored_bytes(const Chunk& chunk, const Slot& slot) const override;

  std::size_t position_in_scene = 0;
  std::vector<std::uint32_t> detached;      // by number
  std::map<std::uint32_t, Entity> outside;  // those that an earlier load left detached; set before any column is opened
  std::vector<std::uint64_t> remembered;    // the ids under which the journal has its other differences
  std::shared_ptr<AssetTable::Hold> assets;
  std::shared_ptr<AssetTable::Hold> detached_assets;

 private:
  struct BakedChunk {
    std::uint32_t archetype;     // among the file's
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
    bool is_placed;
  };

  struct LazyTable {
    std::once_flag opened;
    TextTable table;
  };

  void add_chunks();
  const BakedArchetype& archetype_of(const BakedChunk& chunk) const { return file_.archetypes()[chunk.archetype]; }
  const TextTable& open(LazyTable& lazy, const format::TextTable& baked);
  Entity entity_meant(std::uint32_t number) const;

  Result<std::span<const std::byte>> read_region(const BakedSlot& baked, std::size_t region) const;
  Result<> open_bits(const BakedSlot& baked);
  Result<> open_part(const BakedSlot& baked, std::size_t part);
  Result<> open_rearranged(const BakedSlot& baked);
  Result<> open_buffers(const BakedSlot& baked);
  Result<> fit_values(const BakedSlot& baked, const std::byte* from, std::byte* to, std::size_t count);
  Error bad_bool(const BakedSlot& baked) const;
  Result<> rebase(const BakedSlot& baked, const FieldPlace& field, std::byte* values, std::size_t stride,
                  std::size_t count);

  Store& store_;
  Home home_;
  bool is_entered_ = false;
  bool owns_range_ = false;
  Section* tied_global_ = nullptr;  // if its entities may be tied to that one's
  SectionFile file_;                // entering and leaving touch only what is above this
  SectionSetting setting_;
  Space space_;
  std::vector<Archetype*> archetypes_;
  std::vector<BakedChunk> chunks_;
  LazyTable ids_;
  LazyTable names_;
  std::once_flag former_ids_opened_;
  std::span<const format::FormerId> former_ids_;
  Reporter* faults_ = &store_.reporter();
};

}  // namespace kiln::detail
