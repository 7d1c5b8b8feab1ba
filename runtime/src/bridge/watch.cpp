#include "bridge/watch.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kiln::detail {
namespace {

void order_by_entity(const CopiedRows& rows, std::vector<std::uint32_t>& order) {
  order.resize(rows.size());
  std::iota(order.begin(), order.end(), 0);
  const auto entity = [&](std::uint32_t row) { return rows.entity(row); };
  if (!std::ranges::is_sorted(order, {}, entity)) std::ranges::sort(order, {}, entity);
}

}  // namespace

Watch::Watch(Store& store, EventKind kind, const ComponentLayout& component, Conditions conditions)
    : store_(store),
      kind_(kind),
      term_{&component},
      conditions_(std::move(conditions)),
      scratch_(component),
      old_rows_(component),
      new_rows_(component),
      first_rows_(component) {
  // An entity would otherwise leave whenever its chunk was left alone.
  for (Term& term : conditions_.terms) term.changed = false;
  compare_chunks();
  std::swap(first_rows_, new_rows_);
}

std::span<const EventBytes> Watch::look() {
  if (!std::exchange(is_first_look_, false)) first_rows_ = CopiedRows(*term_.layout);
  events_.clear();
  order_by_entity(first_rows_, new_order_);
  for (const std::uint32_t row : new_order_) events_.push_back({first_rows_.entity(row), {}, first_rows_.value(row)});
  compare_chunks();
  old_rows_.free_spare();
  new_rows_.free_spare();
  pair_differences();
  free_spare(old_order_);
  free_spare(new_order_);
  free_spare(events_);
  return events_;
}

void Watch::compare_chunks() {
  old_rows_.clear();
  new_rows_.clear();
  const Version now = store_.begin_run();
  const Selection selection(store_, {&term_, 1}, conditions_, 0);
  selection.each_chunk([&](Chunk& chunk, const std::uint16_t* components) {
    const auto [entry, is_new] = known_.try_emplace(&chunk, *term_.layout);
    Known& known = entry->second;
    known.seen = now;
    if (!is_new && !is_touched(chunk, components, selection.terms().size())) return;
    scratch_.assign(chunk, selection.rows_of(chunk, components), components[0]);
    if (scratch_.has_same_rows(known.rows)) return;
    note_differences(known.rows, scratch_);
    known.rows = scratch_;
  });
  scratch_.clear();
  std::erase_if(known_, [&](const auto& entry) {
    if (entry.second.seen != now) note_differences(entry.second.rows, scratch_);
    return entry.second.seen != now;
  });
  since_ = now;
}

// A chunk that has taken the address of an earlier one was born since.
bool Watch::is_touched(const Chunk& chunk, const std::uint16_t* components, std::size_t terms) const {
  if (std::max({chunk.born(), chunk.arrived(), chunk.departed()}) > since_) return true;
  for (std::size_t term = 0; term < terms; ++term) {
    if (components[term] == kAbsent) continue;
    const bool can_matter =
        (term == 0 && kind_ != EventKind::Added) || chunk.slot(components[term]).type->layout().enableable;
    if (can_matter && chunk.version(components[term]) > since_) return true;
  }
  return false;
}

void Watch::note_differences(const CopiedRows& before, const CopiedRows& now) {
  if (since_ == 0 && kind_ != EventKind::Added) return;
  for (std::size_t row = 0; row < std::max(before.size(), now.size()); ++row) {
    if (row < std::min(before.size(), now.size()) && before.entity(row) == now.entity(row) &&
        (kind_ != EventKind::Changed || are_same_bytes(before.value(row), now.value(row))))
      continue;
    if (row < before.size()) old_rows_.add(before.entity(row), before.value(row));
    if (row < now.size()) new_rows_.add(now.entity(row), now.value(row));
  }
}

void Watch::pair_differences() {
  order_by_entity(old_rows_, old_order_);
  order_by_entity(new_rows_, new_order_);
  auto was = old_order_.begin();
  auto is = new_order_.begin();
  while (was != old_order_.end() || is != new_order_.end()) {
    if (is == new_order_.end() || (was != old_order_.end() && old_rows_.entity(*was) < new_rows_.entity(*is))) {
      if (kind_ == EventKind::Removed) events_.push_back({old_rows_.entity(*was), {}, old_rows_.value(*was)});
      ++was;
    } else if (was == old_order_.end() || new_rows_.entity(*is) < old_rows_.entity(*was)) {
      if (kind_ == EventKind::Added) events_.push_back({new_rows_.entity(*is), {}, new_rows_.value(*is)});
      ++is;
    } else {
      const EventBytes both{new_rows_.entity(*is), old_rows_.value(*was++), new_rows_.value(*is)};
      if (kind_ == EventKind::Changed && !are_same_bytes(both.before, both.value)) events_.push_back(both);
      ++is;
    }
  }
}

}  // namespace kiln::detail
