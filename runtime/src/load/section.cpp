#include "load/section.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "ecs/ties.hpp"
#include "load/directory.hpp"

namespace kiln::detail {

const Conversion& Conversions::between(const ComponentLayout& from, const ComponentLayout& to, Reporter& reporter) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = made_.try_emplace({&from, &to}, from, to);
  if (is_new) reporter.note(entry->second.describe());
  return entry->second;
}

Archetype& archetype_for(std::span<const ComponentLayout* const> layouts, const std::shared_ptr<const Catalog>& catalog,
                         Store& store) {
  std::vector<ComponentType*> types;
  types.reserve(layouts.size());
  for (const ComponentLayout* layout : layouts) types.push_back(&store.baked_type(*layout, catalog));
  return store.tables().archetype_of(types);
}

Result<std::shared_ptr<Section>> Section::stage(SectionFile file, const SectionSetting& setting,
                                                std::vector<Archetype*> archetypes) {
  std::uint64_t needed = 0;
  for (const BakedArchetype& archetype : file.archetypes()) {
    for (const format::Chunk& chunk : archetype.chunks) needed += EntityTable::whole_pages(chunk.rows());
  }
  auto section = std::make_shared<Section>(std::move(file), setting);
  section->owns_range_ = setting.store->entities().take_range(*section, needed);
  if (!section->owns_range_)
    return Error{ErrorCode::Limit, concat({"the world has no handles left for section ", section->file_.name()})};
  section->archetypes_ = std::move(archetypes);
  section->add_chunks();
  return section;
}

Result<std::shared_ptr<Section>> Section::stage(SectionFile file, const SectionSetting& setting) {
  std::vector<Archetype*> archetypes;
  archetypes.reserve(file.archetypes().size());
  for (const BakedArchetype& baked : file.archetypes())
    archetypes.push_back(&archetype_for(baked.layouts, file.catalog(), *setting.store));
  return stage(std::move(file), setting, std::move(archetypes));
}

Section::Section(SectionFile file, SectionSetting setting)
    : HandleRange{.is_section = true},
      store_(*setting.store),
      home_(&store_.pool()),
      file_(std::move(file)),
      setting_(std::move(setting)) {
  home_.section = file_.name();
  home_.instance = setting_.instance;
  home_.hidden = setting_.instance == 0;
  if (file_.directory().imports()->size() == 0) setting_.global = nullptr;
  set_origin(setting_.origin);
}

Section::~Section() {
  if (is_entered_) leave(false);
  clear();
  if (owns_range_) store_.entities().give_back_range(*this);
}

void Section::add_chunks() {
  std::uint32_t number = 0;
  std::uint32_t index = first.index;
  for (std::uint32_t archetype = 0; archetype < archetypes_.size(); ++archetype) {
    const std::span<const format::Chunk> baked = file_.archetypes()[archetype].chunks;
    for (std::uint32_t position = 0; position < baked.size(); ++position) {
      chunks_.push_back({archetype, position, number, index});
      stage_chunk(static_cast<std::uint32_t>(chunks_.size() - 1), home_);
      number += baked[position].rows();
      index += static_cast<std::uint32_t>(EntityTable::whole_pages(baked[position].rows()));
    }
    if (detail::has_ties(*archetypes_[archetype])) dealt = indices;
  }
  if (has_ties()) tied_global_ = setting_.global.get();
}

Chunk& Section::stage_chunk(std::uint32_t chunk, Home& home) {
  const BakedChunk& baked = chunks_[chunk];
  const format::Chunk& entry = archetype_of(baked).chunks[baked.position];
  return Tables::stage_chunk(home, *archetypes_[baked.archetype], entry.depth(),
                             {this, chunk, entry.rows(), {baked.first_index, first.generation}}, store_.pool());
}

void Section::restore_types() {
  for (const BakedArchetype& baked : file_.archetypes()) archetype_for(baked.layouts, file_.catalog(), store_);
}

void Section::enter() {
  store_.enter(*this, home_);
  if (tied_global_ != nullptr) tied_global_->importers.push_back(this);
  is_entered_ = true;
}

void Section::leave(bool has_survivors) {
  has_survivors |= !detached.empty() || store_.entities().count_alive(*this) != home_.live_count();
  is_entered_ = false;
  if (tied_global_ != nullptr) std::erase(tied_global_->importers, this);
  store_.leave(*this, home_, has_survivors);
  if (!has_survivors) return;
  owns_range_ = false;
  tied = dealt;
  importers.clear();
  detached.empty() ? store_.entities().forget(*this) : store_.entities().close(*this);
}

Space Section::space_for(DVec3 origin) const {
  return Space(setting_.placement, origin).from(origin_of(file_.entry()));
}

void Section::set_origin(DVec3 origin) {
  setting_.origin = origin;
  space_ = space_for(origin);
}

Result<> Section::attempt(FunctionRef<void()> work) {
  Reporter faults(nullptr);
  Reporter* const former = std::exchange(faults_, &faults);
  work();
  faults_ = former;
  return faults.status();
}

Result<> Section::open_all() {
  return attempt([&] {
    ids();
    names();
    former_ids();
    for (const Table* table : home_.tables) {
      for (Chunk* chunk : table->chunks) chunk->open_all();
    }
  });
}

Entity Section::find(std::uint64_t id_hash) {
  const std::optional<std::uint32_t> number = ids().find(id_hash);
  return number ? entity_meant(*number) : Entity{};
}

Entity Section::find_former(std::uint64_t id_hash) {
  const std::optional<std::uint32_t> number = find_former_id(former_ids(), id_hash, file_.entity_count());
  return number ? entity_meant(*number) : Entity{};
}

std::span<const format::FormerId> Section::former_ids() {
  if (file_.directory().former_ids() == nullptr) return {};
  std::call_once(former_ids_opened_, [&] {
    const auto read = file_.former_ids();
    if (!read) faults_->fault(read.error());
    if (read) former_ids_ = *read;
  });
  return former_ids_;
}

std::pair<std::uint32_t, std::uint32_t> Section::row_of(std::uint32_t number) const {
  const auto chunk = std::ranges::upper_bound(chunks_, number, {}, &BakedChunk::first_number) - 1;
  return {static_cast<std::uint32_t>(chunk - chunks_.begin()), number - chunk->first_number};
}

Entity Section::entity_numbered(std::uint32_t number) const {
  const auto [chunk, row] = row_of(number);
  return {chunks_[chunk].first_index + row, first.generation};
}

Entity Section::entity_meant(std::uint32_t number) const {
  const auto found = outside.find(number);
  return found != outside.end() ? found->second : entity_numbered(number);
}

std::uint32_t Section::number_of(Entity entity) const {
  const BakedChunk& chunk = *(std::ranges::upper_bound(chunks_, entity.index, {}, &BakedChunk::first_index) - 1);
  return chunk.first_number + (entity.index - chunk.first_index);
}

Reference Section::reference_to(Entity entity) {
  const auto numbered = [&](std::uint32_t number) {
    return Reference{Reference::Kind::Baked, setting_.copy, hash_name(ids().text(number))};
  };
  if (holds(entity)) return numbered(number_of(entity));
  const auto found = std::ranges::find_if(outside, [&](const auto& entry) { return entry.second == entity; });
  if (found != outside.end()) return numbered(found->first);
  return setting_.global != nullptr ? setting_.global->reference_to(entity) : Reference();
}

const std::byte* Section::baked_value(std::uint32_t number, const ComponentLayout& layout) const {
  const auto [chunk, row] = row_of(number);
  const BakedArchetype& archetype = archetype_of(chunks_[chunk]);
  for (std::size_t component = 0; component < archetype.layouts.size(); ++component) {
    if (!same_columns(*archetype.layouts[component], layout)) continue;
    const format::Region& region = archetype.regions_of(chunks_[chunk].position)[archetype.first_regions[component]];
    return file_.unchecked(region).data() + std::size_t{row} * layout.size;
  }
  return nullptr;
}

std::uint64_t Section::baked_bytes(const Chunk& chunk) const {
  const BakedChunk& baked = chunks_[chunk.baked().number];
  std::uint64_t bytes = 0;
  for (const format::Region& region : archetype_of(baked).regions_of(baked.position)) bytes += region.size();
  return bytes;
}

const TextTable& Section::open(LazyTable& lazy, const format::TextTable& baked) {
  std::call_once(lazy.opened, [&] {
    const Result<TextTable> table = file_.texts(baked);
    if (!table) faults_->fault(table.error());
    if (table) lazy.table = *table;
  });
  return lazy.table;
}

}  // namespace kiln::detail
