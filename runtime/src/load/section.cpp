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

Result<std::unique_ptr<Section>> Section::adopt(SectionFile file, const SectionSetting& setting) {
  std::uint64_t needed = 0;
  for (const BakedArchetype& archetype : file.archetypes()) {
    for (const format::Chunk& chunk : archetype.chunks) needed += EntityTable::whole_pages(chunk.rows());
  }
  auto section = std::make_unique<Section>(std::move(file), setting);
  if (!setting.store.entities().reserve(*section, needed)) {
    return Error{ErrorCode::Limit, concat({"the world has no handles left for section ", section->file_.name()})};
  }
  section->add_chunks();
  return section;
}

Section::Section(SectionFile file, const SectionSetting& setting)
    : Origin{.is_section = true},
      file_(std::move(file)),
      store_(setting.store),
      global_(setting.global),
      conversions_(setting.conversions),
      home_(&store_.pool()) {
  home_.section = file_.name();
  home_.instance = setting.instance;
  home_.hidden = setting.instance == 0;
}

Section::~Section() {
  store_.erase(home_);
  store_.entities().forget(*this);
}

void Section::add_chunks() {
  BakedRows rows{.source = this, .first = first};
  std::uint32_t number = 0;
  std::vector<ComponentType*> types;
  for (const BakedArchetype& baked : file_.archetypes()) {
    if (baked.chunks.empty()) continue;
    types.clear();
    for (const ComponentLayout* layout : baked.layouts) types.push_back(&store_.baked_type(*layout, file_.catalog()));
    Table* table = nullptr;
    for (std::uint32_t position = 0; position < baked.chunks.size(); ++position, ++rows.number) {
      const std::uint32_t depth = baked.chunks[position].depth();
      if (table == nullptr || table->depth != depth) table = &store_.tables().table_for_baked(types, home_, depth);
      rows.rows = baked.chunks[position].rows();
      chunks_.push_back({&baked, position, number, rows.first.index});
      store_.add_baked(*table, rows);
      number += rows.rows;
      rows.first.index += static_cast<std::uint32_t>(EntityTable::whole_pages(rows.rows));
    }
    if (has_ties(*table->archetype)) dealt = indices;
  }
}

Result<> Section::open_all() {
  Reporter faults(nullptr);
  faults_ = &faults;
  ids();
  names();
  find_former(0);
  for (const Table* table : home_.tables) {
    for (Chunk* chunk : table->chunks) chunk->open_all();
  }
  faults_ = &store_.reporter();
  return faults.status();
}

Entity Section::find(std::uint64_t id_hash) {
  const std::optional<std::uint32_t> number = ids().find(id_hash);
  return number ? entity_numbered(*number) : Entity{};
}

Entity Section::find_former(std::uint64_t id_hash) {
  const format::Region* region = file_.directory().former_ids();
  if (region == nullptr) return {};
  std::call_once(former_ids_opened_, [&] {
    if (const auto bytes = file_.read(*region)) {
      former_ids_ = {reinterpret_cast<const format::FormerId*>(bytes->data()),
                     bytes->size() / sizeof(format::FormerId)};
    } else {
      faults_->fault(file_.damaged("its former ids fail their checksum"));
    }
  });
  const auto former = std::ranges::lower_bound(former_ids_, id_hash, {}, &format::FormerId::hash);
  if (former == former_ids_.end() || former->hash != id_hash || former->number >= file_.entity_count()) return {};
  return entity_numbered(static_cast<std::uint32_t>(former->number));
}

Entity Section::entity_numbered(std::uint32_t number) const {
  const BakedChunk& chunk = *(std::ranges::upper_bound(chunks_, number, {}, &BakedChunk::first_number) - 1);
  return {chunk.first_index + (number - chunk.first_number), first.generation};
}

std::uint32_t Section::number_of(Entity entity) const {
  const BakedChunk& chunk = *(std::ranges::upper_bound(chunks_, entity.index, {}, &BakedChunk::first_index) - 1);
  return chunk.first_number + (entity.index - chunk.first_index);
}

std::uint64_t Section::baked_bytes(const Chunk& chunk) const {
  const BakedChunk& baked = chunks_[chunk.baked().number];
  std::uint64_t bytes = 0;
  for (const format::Region& region : baked.archetype->regions_of(baked.position)) bytes += region.size();
  return bytes;
}

const TextTable& Section::open(LazyTable& lazy, const format::TextTable& baked) {
  std::call_once(lazy.opened, [&] {
    if (const auto bytes = file_.read(baked.region())) {
      lazy.table = TextTable(*bytes, static_cast<std::uint32_t>(baked.count()));
    } else {
      faults_->fault(file_.damaged("its ids or names fail their checksum"));
    }
  });
  return lazy.table;
}

}  // namespace kiln::detail
