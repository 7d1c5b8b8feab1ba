#include "world/prefab_source.hpp"

#include <algorithm>
#include <string_view>

#include "kiln/detail/unaligned.hpp"

namespace kiln::detail {
namespace {

// A batch's ties are entered together, and its record stays as long as any of its entities.
constexpr std::size_t kMostBatchEntities = 4 * format::kMaxChunkRows;

// Their columns are unlikely to stay in the caches.
constexpr std::size_t kLeastStreamedEntities = 100000;
constexpr std::size_t kUsualRowSize = 64;

}  // namespace

Result<std::unique_ptr<PrefabSource>> PrefabSource::make(std::unique_ptr<LoadedScene> scene, Store& store,
                                                         Editor& editor) {
  auto prefab = std::make_unique<PrefabSource>(std::move(scene), store);
  for (const auto& section : prefab->scene_->sections()) {
    prefab->sections_.push_back({section.get(), prefab->size_});
    prefab->size_ += section->file().entity_count();
  }
  if (prefab->size_ == 0) return Error{ErrorCode::NotFound, "the scene has no entity to spawn"};
  const Entity root = prefab->choose_root(editor);

  for (const auto& section : prefab->scene_->sections()) {
    store.tables().sweep(section->home());
    for (const Table* table : section->home().tables) {
      prefab->has_ties_ |= has_ties(*table->archetype);
      std::ranges::copy_if(table->chunks, std::back_inserter(prefab->chunks_), &Chunk::live_count);
    }
  }
  std::ranges::sort(prefab->sections_, {},
                    [](const NumberedSection& numbered) { return numbered.section->first.index; });
  prefab->root_ = prefab->number_of(root);
  return prefab;
}

PrefabSource::~PrefabSource() {
  for (Batch* batch : batches_) store_.pool().unmake(batch);
}

Entity PrefabSource::choose_root(Editor& editor) {
  const Ties ties(store_);
  std::vector<std::pair<std::string_view, Entity>> roots;
  std::pair<std::string_view, Entity> first;
  for (const NumberedSection& numbered : sections_) {
    for (std::uint32_t number = 0; number < numbered.section->file().entity_count(); ++number) {
      const std::pair named(numbered.section->ids().text(number), numbered.section->entity_numbered(number));
      if (!first.second || named < first) first = named;
      if (!ties.target_of(kParentTie, named.second) && !ties.target_of(kLinkTie, named.second)) roots.push_back(named);
    }
  }
  const Entity root = roots.empty() ? first.second : std::ranges::min(roots).second;
  for (const auto& [id, other] : roots) {
    if (other != root) editor.put(other, to_value(LinkedTo{root}), true);
  }
  return root;
}

std::uint32_t PrefabSource::number_of(Entity original) const {
  const auto first_index = [](const NumberedSection& numbered) { return numbered.section->first.index; };
  const NumberedSection& numbered = *(std::ranges::upper_bound(sections_, original.index, {}, first_index) - 1);
  return numbered.first_number + numbered.section->number_of(original);
}

Entity PrefabSource::original_of(const Batch& batch, Entity entity) const {
  const std::uint32_t number = (entity.index - batch.first.index) % size_;
  const auto numbered = std::ranges::find_if(sections_, [&](const NumberedSection& one) {
    return number - one.first_number < one.section->file().entity_count();
  });
  return numbered->section->entity_numbered(number - numbered->first_number);
}

bool PrefabSource::open_batch(std::size_t wanted) {
  auto* batch = store_.pool().make<Batch>(*this, &store_.pool());
  if (!store_.entities().reserve(*batch, std::clamp<std::size_t>(kMostBatchEntities / size_, 1, wanted) * size_)) {
    store_.pool().unmake(batch);
    store_.reporter().fault({ErrorCode::Limit, "the world has no handles left"});
    return false;
  }
  batches_.insert(open_ = batch);
  return true;
}

void PrefabSource::close_batch() {
  if (open_ != nullptr) store_.entities().close(*std::exchange(open_, nullptr));
}

void PrefabSource::close() {
  close_batch();
  is_closed_ = true;
}

void PrefabSource::remove(Batch& batch) {
  batches_.erase(&batch);
  store_.pool().unmake(&batch);
}

void PrefabSource::spawn(std::span<Entity> roots, InstanceKey key) {
  const bool is_sound = std::ranges::all_of(chunks_, &Chunk::open_all);
  // Pages fresh from the kernel are in the caches, as it has just cleared them.
  const std::size_t total = roots.size() * size_;
  const bool streams = total >= kLeastStreamedEntities && store_.pool().spare_bytes() / total >= kUsualRowSize;
  while (is_sound && !roots.empty() && (open_ != nullptr || open_batch(roots.size()))) {
    Batch& batch = *open_;
    const std::uint32_t capacity = batch.indices / size_;
    const Copies copies{batch, batch.copies,
                        static_cast<std::uint32_t>(std::min<std::size_t>(roots.size(), capacity - batch.copies)),
                        roots.size(), streams};
    if (key != 0) {
      batch.keys.resize(copies.first);
      batch.keys.push_back(std::exchange(key, 0));
    }
    store_.entities().add(entity_of(batch, copies.first, 0).index, copies.count * size_);
    for (Chunk* chunk : chunks_) copy_chunk(*chunk, copies);
    for (std::uint32_t copy = 0; copy < copies.count; ++copy) roots[copy] = root_of(batch, copies.first + copy);
    roots = roots.subspan(copies.count);
    batch.copies += copies.count;
    if (has_ties_) batch.dealt = batch.copies * size_;
    if (batch.copies == capacity) close_batch();
  }
  std::ranges::fill(roots, Entity());
}

void PrefabSource::copy_chunk(Chunk& chunk, const Copies& copies) {
  store_.recipe().start_from(chunk);
  store_.recipe().home = &store_.no_section();
  Table& table = store_.tables().table_for(store_.recipe());
  std::size_t expected = copies.wanted * chunk.live_count();
  chunk.live_rows().each_row([&](std::uint32_t row) {
    const std::uint32_t number = number_of(chunk.entity(row));
    for (std::uint32_t copy = copies.first, end = copy + copies.count; copy < end;) {
      const NewRows rows = store_.add_rows(table, end - copy, expected);
      store_.entities().enter_rows(*rows.chunk, rows.first, rows.count, entity_of(copies.batch, copy, number), size_);
      rows.chunk->copy_row(chunk, row, rows.first, rows.count, copies.streams);
      for (Slot& slot : rows.chunk->slots()) {
        for (const FieldPlace& field : slot.type->references) {
          if (slot.storage == Storage::PerEntity) {
            const Column& column = slot.column(field.part);
            remap(copies.batch, copy, rows.count, column.at(rows.first) + field.offset_in_part, column.stride);
          }
          for (std::uint32_t added = 0; slot.storage == Storage::Buffer && added < rows.count; ++added) {
            const BufferHeader& header = slot.header(rows.first + added);
            for (std::size_t at = field.offset; at < header.size; at += slot.type->layout().size)
              remap(copies.batch, copy + added, 1, header.data + at, 0);
          }
        }
      }
      copy += rows.count;
      expected -= rows.count;
    }
  });
}

// The references, one for each of consecutive copies, all name the same one of the prefab's entities.
void PrefabSource::remap(const Batch& batch, std::uint32_t copy, std::uint32_t count, std::byte* references,
                         std::size_t stride) const {
  const auto original = load<Entity>(references);
  if (!original) return;
  Entity entity = copy_of(batch, copy, original);
  for (std::uint32_t index = 0; index < count; ++index, entity.index += size_)
    store(references + index * stride, entity);
}

}  // namespace kiln::detail
