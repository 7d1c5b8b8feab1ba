#include "world/references.hpp"

#include <algorithm>
#include <bit>

#include "base/unaligned.hpp"
#include "ecs/cells.hpp"
#include "journal/remember.hpp"

namespace kiln::detail {

Reference References::identify(Entity entity) const {
  if (!scenes_.is_there(entity)) {
    const auto meaning = meanings_.find(entity);
    return meaning != meanings_.end() ? meaning->second : Reference();
  }
  Origin* origin = store_.entities().origin_of(entity.index);
  if (origin != nullptr && origin->is_section) return static_cast<Section*>(origin)->reference_to(entity);
  return {.kind = Reference::Kind::Free, .id = std::bit_cast<std::uint64_t>(entity)};
}

Entity References::find(const Reference& reference) const {
  if (reference.kind == Reference::Kind::Baked) return scenes_.find(scenes_.copy_of(reference.copy), reference.id);
  const auto entity = std::bit_cast<Entity>(reference.id);
  return reference.kind == Reference::Kind::Free && scenes_.is_there(entity) ? entity : Entity();
}

Entity References::find_or_await(const Reference& reference, Entity holder) {
  const Entity found = find(reference);
  if (found || reference.kind != Reference::Kind::Baked) return found;
  const std::vector<Entity>& handles = awaited_[reference].handles;
  const Entity handle = handles.empty() ? Entity{++last_index_, kAwaitedGeneration} : handles.front();
  await(reference, handle, holder);
  return handle;
}

void References::await(const Reference& reference, Entity handle, Entity holder) {
  Awaited& awaited = awaited_[reference];
  if (meanings_.emplace(handle, reference).second) awaited.handles.push_back(handle);
  if (awaited.holders.empty() || awaited.holders.back() != holder) awaited.holders.push_back(holder);
}

void References::await_tie(const Reference& reference, Entity holder, Tie tie) {
  if (reference.kind != Reference::Kind::Baked) return;
  const auto* local = tie == kParentTie ? value_of<Transform>(store_, holder) : nullptr;
  awaited_[reference].ties.push_back({holder, tie, local != nullptr ? std::optional(*local) : std::nullopt});
}

void References::await_leaving(Entity holder, FunctionRef<bool(Entity)> is_leaving, bool with_ties) {
  each_field(holder, [&](std::byte* field) {
    if (const auto target = load<Entity>(field); is_leaving(target)) await(identify(target), target, holder);
    return false;
  });
  for (const Tie tie : kTies) {
    const Entity target = with_ties ? Ties(store_).target_of(tie, holder) : Entity();
    if (!is_leaving(target)) continue;
    Ties(store_).prepare(holder);
    await_tie(identify(target), holder, tie);
  }
}

void References::arrive(Section& section) {
  if (awaited_.empty()) return;
  const CopyName& copy = section.setting().copy;
  const auto has_gone = [&](Entity holder) { return !scenes_.is_there(holder); };
  for (auto entry = awaited_.lower_bound({Reference::Kind::Baked, copy});
       entry != awaited_.end() && entry->first.copy == copy;) {
    Awaited& awaited = entry->second;
    Entity target = section.find(entry->first.id);
    if (!target) target = section.find_former(entry->first.id);
    std::erase_if(awaited.holders, has_gone);
    std::erase_if(awaited.ties, [&](const AwaitedTie& tie) { return has_gone(tie.holder); });
    if (!target && !(awaited.holders.empty() && awaited.ties.empty())) {
      ++entry;
      continue;
    }
    if (scenes_.is_there(target)) deliver(awaited, target);
    for (const Entity handle : awaited.handles) meanings_.erase(handle);
    entry = awaited_.erase(entry);
  }
}

void References::deliver(const Awaited& awaited, Entity target) {
  for (const Entity holder : awaited.holders) {
    each_field(holder, [&](std::byte* field) {
      const bool waits = std::ranges::count(awaited.handles, load<Entity>(field)) != 0;
      if (waits) store(field, target);
      return waits;
    });
  }
  for (const auto& [holder, tie, local] : awaited.ties) {
    if (Ties(store_).target_of(tie, holder)) continue;
    if (!editor_.put(holder, {&layout_of_tie(tie), std::as_bytes(std::span(&target, 1))}, true) || !local) continue;
    editor_.put(holder, to_value(*local), true);
    editor_.settle(holder);
  }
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
