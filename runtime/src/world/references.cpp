#include "world/references.hpp"

#include <algorithm>
#include <bit>

#include "journal/remember.hpp"
#include "kiln/detail/unaligned.hpp"

namespace kiln::detail {

Reference References::identify(Entity entity) const {
  if (!scenes_.is_there(entity)) {
    const auto meaning = meanings_.find(entity);
    return meaning != meanings_.end() ? meaning->second : Reference();
  }
  HandleRange* range = store_.entities().range_of(entity.index);
  if (range != nullptr && range->is_section) return static_cast<Section*>(range)->reference_to(entity);
  return {.kind = Reference::Kind::Free, .id = std::bit_cast<std::uint64_t>(entity)};
}

Entity References::find_or_await(const Reference& reference, Entity holder) {
  if (reference.kind != Reference::Kind::Baked) {
    const auto entity = std::bit_cast<Entity>(reference.id);
    return reference.kind == Reference::Kind::Free && scenes_.is_there(entity) ? entity : Entity();
  }
  const SceneCopy copy = scenes_.copy_of(reference.copy);
  const Entity known = scenes_.handle_of(copy, reference.id);
  if (known || (copy.scene == nullptr && reference.copy.instance != 0)) return known;
  const std::vector<Entity>& handles = awaited_[reference.copy][reference.id].handles;
  const Entity handle = handles.empty() ? Entity{++last_index_, kAwaitedGeneration} : handles.front();
  await(reference, handle, holder);
  return handle;
}

void References::await(const Reference& reference, Entity handle, Entity holder) {
  Awaited& awaited = awaited_[reference.copy][reference.id];
  if (meanings_.emplace(handle, reference).second) awaited.handles.push_back(handle);
  if (!awaited.holders.empty() && awaited.holders.back() == holder) return;
  awaited.holders.push_back(holder);
  ++holder_count_;
}

void References::await_return(Entity holder, Entity target) {
  if (const Reference reference = identify(target); reference.kind == Reference::Kind::Baked)
    await(reference, target, holder);
}

void References::await_leaving(Entity holder, FunctionRef<bool(Entity)> is_leaving) {
  each_field(holder, [&](std::byte* field) {
    if (const auto target = load<Entity>(field); is_leaving(target)) await_return(holder, target);
    return false;
  });
}

void References::rejoin(Entity holder) {
  for (const Tie tie : kTies) {
    const Entity target = editor_.absent_of(tie, holder);
    if (meanings_.contains(target)) continue;
    if (target && !scenes_.is_there(target)) editor_.destroy(holder);
    editor_.rejoin(tie, holder);
  }
}

// Looks from whichever side has fewer.
void References::arrive(Section& section) {
  constexpr std::size_t kSpareHolders = 256;
  if (holder_count_ > 2 * holders_kept_ + kSpareHolders) drop_gone_holders();
  const auto copy = awaited_.empty() ? awaited_.end() : awaited_.find(section.setting().copy);
  if (copy == awaited_.end()) return;
  AwaitedIds& ids = copy->second;
  std::vector<std::pair<Entity, std::uint64_t>> found;
  const auto look_for = [&](std::uint64_t id) {
    if (const Entity target = section.find(id)) return void(found.emplace_back(target, id));
    if (const Entity target = section.find_former(id)) found.emplace_back(target, id);
  };
  if (ids.size() < section.file().entity_count()) {
    for (const auto& [id, awaited] : ids) look_for(id);
  } else {
    for (const std::uint64_t id : section.ids().hashes()) {
      if (ids.contains(id)) look_for(id);
    }
    for (const format::FormerId& former : section.former_ids()) look_for(former.hash);
  }
  std::ranges::sort(found);
  for (const auto& [target, id] : found) {
    if (const auto entry = ids.extract(id)) end_wait(entry.mapped(), target);
  }
  if (ids.empty()) awaited_.erase(copy);
}

void References::abandon(const CopyName& copy) {
  const auto ids = awaited_.extract(copy);
  if (ids.empty()) return;
  for (const auto& [id, awaited] : ids.mapped()) end_wait(awaited, {});
}

void References::end_wait(const Awaited& awaited, Entity target) {
  for (const Entity handle : awaited.handles) meanings_.erase(handle);
  holder_count_ -= awaited.holders.size();
  for (const Entity holder : awaited.holders) {
    each_field(holder, [&](std::byte* field) {
      const bool waits = std::ranges::count(awaited.handles, load<Entity>(field)) != 0;
      if (waits) store(field, target);
      return waits;
    });
    rejoin(holder);
  }
}

void References::drop_gone_holders() {
  const auto has_gone = [&](Entity holder) { return !scenes_.is_there(holder); };
  for (auto& [copy, ids] : awaited_) {
    for (auto entry = ids.begin(); entry != ids.end();) {
      holder_count_ -= std::erase_if(entry->second.holders, has_gone);
      const bool is_over = entry->second.holders.empty();
      if (is_over) end_wait(entry->second, {});
      entry = is_over ? ids.erase(entry) : std::next(entry);
    }
  }
  holders_kept_ = holder_count_;
}

// Columns of references are always in the pool.
void References::each_field(Entity holder, FunctionRef<bool(std::byte*)> visit) {
  const Place place = store_.entities().find(holder);
  for (std::size_t component = 0; place.chunk != nullptr && component < place.chunk->slots().size(); ++component) {
    Slot& slot = place.chunk->slot(component);
    if (slot.type->references.empty() || is_tie(slot.type->layout()) || !place.chunk->open_values(component)) continue;
    each_handle(slot, place.row, place.row + 1, [&](std::byte* field) {
      if (visit(field)) place.chunk->mark_written(component, store_.next_version());
    });
  }
}

}  // namespace kiln::detail
