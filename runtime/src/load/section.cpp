#include "load/section.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "base/unaligned.hpp"
#include "format/columns.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

bool ranges_fit(std::span<const std::byte> column, std::uint32_t rows, std::uint64_t heap_count) {
  for (std::uint32_t row = 0; row < rows; ++row) {
    const auto range = load<format::BufferRange>(column.data() + row * sizeof(format::BufferRange));
    if (std::uint64_t{range.first} + range.count > heap_count) return false;
  }
  return true;
}

// The enabled bits of a component that was not enableable when it was baked.
ChunkSource::Opened all_enabled(Pool& pool, std::uint32_t rows) {
  const std::size_t size = format::bit_words(rows) * sizeof(std::uint64_t);
  std::byte* bits = pool.allocate(size);
  std::memset(bits, 0xFF, size);
  return {{bits, size}, true};
}

}  // namespace

const Conversion& Conversions::between(const ComponentLayout& from, const ComponentLayout& to, Reporter& reporter) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = made_.try_emplace({&from, &to}, from, to);
  if (is_new) reporter.note(entry->second.describe());
  return entry->second;
}

Result<std::unique_ptr<Section>> Section::adopt(SectionFile file, Store& store, Section* global,
                                                Conversions& conversions) {
  std::uint64_t indices = 0;
  for (const BakedArchetype& archetype : file.archetypes()) {
    for (const format::Chunk& chunk : archetype.chunks) indices += EntityTable::indices_for(chunk.rows());
  }
  const std::optional<Entity> first = store.entities().reserve(indices);
  if (!first) return Error{ErrorCode::Limit, concat({"the world has no handles left for section ", file.name()})};

  auto section = std::make_unique<Section>(std::move(file), store, global, conversions);
  section->first_ = *first;
  section->indices_ = indices;
  section->add_chunks();
  return section;
}

Section::Section(SectionFile file, Store& store, Section* global, Conversions& conversions)
    : file_(std::move(file)), store_(store), global_(global), conversions_(conversions) {}

Section::~Section() {
  for (Chunk& chunk : chunks_) store_.remove(chunk);
  store_.entities().release(first_, indices_);
}

void Section::add_chunks() {
  std::size_t chunk_count = 0;
  std::size_t column_count = 0;
  for (const BakedArchetype& baked : file_.archetypes()) {
    chunk_count += baked.chunks.size();
    column_count += baked.chunks.size() * baked.region_of_column.size();
  }
  columns_ = std::make_unique<Column[]>(column_count);
  origins_.reserve(chunk_count);

  Chunk::Shape shape{.source = this, .first = first_, .born = store_.begin_run()};
  Column* columns = columns_.get();
  std::uint32_t number = 0;
  for (const BakedArchetype& baked : file_.archetypes()) {
    shape.archetype = &store_.archetype_of(baked.layouts, file_.catalog());
    for (std::uint32_t index = 0; index < baked.chunks.size(); ++index) {
      shape.columns = {columns, baked.region_of_column.size()};
      shape.rows = baked.chunks[index].rows();
      shape.depth = baked.chunks[index].depth();
      origins_.push_back({&baked, index, number, shape.first.index});
      store_.add(chunks_.emplace_back(shape, store_.pool()));
      columns += shape.columns.size();
      number += shape.rows;
      shape.first.index += EntityTable::indices_for(shape.rows);
    }
  }
}

Result<> Section::open_all() {
  Reporter faults(nullptr);
  faults_ = &faults;
  ids();
  names();
  find_former(0);
  for (Chunk& chunk : chunks_) {
    const auto types = chunk.archetype().types();
    for (std::size_t component = 0; component < types.size(); ++component) {
      if (types[component]->layout().size != 0) chunk.read(values_column(component));
      if (types[component]->layout().enableable) chunk.read(enabled_column(component));
    }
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

std::string_view Section::id_of(const Chunk& chunk, std::uint32_t row) {
  return ids().text(origin_of(chunk).first_number + row);
}

std::uint64_t Section::baked_bytes(const Chunk& chunk) const {
  const Origin& origin = origin_of(chunk);
  std::uint64_t bytes = 0;
  for (const format::Region& region : origin.archetype->regions_of(origin.chunk)) bytes += region.size();
  return bytes;
}

const Section::Origin& Section::origin_of(const Chunk& chunk) const {
  return *std::ranges::lower_bound(origins_, chunk.first().index, {}, &Origin::first_index);
}

Entity Section::entity_numbered(std::uint32_t number) const {
  const Origin& origin = *(std::ranges::upper_bound(origins_, number, {}, &Origin::first_number) - 1);
  return {origin.first_index + (number - origin.first_number), first_.generation};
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

ChunkSource::Opened Section::open_column(const Chunk& chunk, std::size_t column) {
  const Result<Opened> opened = read_column(chunk, column);
  if (opened) return *opened;
  faults_->fault(opened.error());
  return {};
}

Result<ChunkSource::Opened> Section::read_column(const Chunk& chunk, std::size_t column) {
  const Origin& origin = origin_of(chunk);
  const std::size_t component = column / kColumnsPerComponent;
  const ComponentLayout& baked = *origin.archetype->layouts[component];

  std::span<const std::byte> bytes;
  if (const std::uint32_t region = origin.archetype->region_of_column[column]; region != BakedArchetype::kNoRegion) {
    const auto checked = file_.read(origin.archetype->regions_of(origin.chunk)[region]);
    if (!checked) return file_.damaged(concat({"a column of ", baked.name, " fails its checksum"}));
    bytes = *checked;
  }
  if (column == enabled_column(component)) {
    return baked.enableable ? Opened{bytes} : all_enabled(store_.pool(), chunk.rows());
  }
  return fit_values(bytes, chunk.rows(), baked, chunk.archetype().types()[component]->layout());
}

Result<ChunkSource::Opened> Section::fit_values(std::span<const std::byte> baked, std::uint32_t rows,
                                                const ComponentLayout& from, const ComponentLayout& to) {
  const ValueRun values = values_in(from, rows, baked.size());
  const std::uint64_t size = values.offset + values.count * to.size;
  if (from.storage != to.storage || size >= format::kMaxColumnSize) {
    return Error{ErrorCode::Incompatible,
                 concat({to.name, " has changed its (shared) or (buffer) attribute since it was baked; bake again"})};
  }
  if (from.storage == Storage::Buffer && !ranges_fit(baked, rows, values.count)) {
    return file_.damaged(concat({"a buffer of ", from.name, " runs past its heap"}));
  }
  const std::vector<FieldSlot> references = slots_of(to, FieldKind::Entity);
  if (same_bytes(from, to) && references.empty()) return Opened{baked};

  std::byte* copy = store_.pool().allocate(size);
  if (same_bytes(from, to)) {
    std::memcpy(copy, baked.data(), size);
  } else {
    std::copy_n(baked.data(), values.offset, copy);
    conversions_.between(from, to, store_.reporter())
        .apply(baked.data() + values.offset, copy + values.offset, values.count);
  }
  for (const FieldSlot& slot : references) {
    for (std::uint64_t value = 0; value < values.count; ++value) {
      if (rebase(copy + values.offset + value * to.size + slot.offset)) continue;
      store_.pool().free(copy, size);
      return file_.damaged(concat({to.name, ".", slot.field->name, " refers to an entity that does not exist"}));
    }
  }
  return Opened{{copy, size}, true};
}

// Turns a baked reference into a handle, in place.
bool Section::rebase(std::byte* reference) {
  using Scope = format::Reference::Scope;
  const auto baked = load<format::Reference>(reference);
  const auto imports = elements_of(file_.directory().imports());
  Entity entity;
  if (baked.scope == Scope::Section && baked.number < file_.entity_count()) {
    entity = entity_numbered(baked.number);
  } else if (baked.scope == Scope::Import && baked.number < imports.size() && global_ != nullptr) {
    entity = global_->find(imports[baked.number]);
  }
  store(reference, entity);
  return entity || baked.scope == Scope::Null;
}

}  // namespace kiln::detail
