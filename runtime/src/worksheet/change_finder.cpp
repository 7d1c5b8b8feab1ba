#include "worksheet/change_finder.hpp"

#include <algorithm>
#include <string_view>

#include "ecs/cells.hpp"
#include "worksheet/live_chunks.hpp"

namespace kiln::detail {
namespace {

// In any element, if the values are a buffer's. Where that has another length, every field differs.
bool field_differs(const ComponentLayout& layout, const Field& field, std::string_view before, std::string_view after) {
  if (before.size() != after.size()) return true;
  const std::size_t size = field.size * field.elements();
  for (std::size_t at = field.offset; at < after.size(); at += layout.size) {
    if (before.substr(at, size) != after.substr(at, size)) return true;
  }
  return false;
}

// Gives whether the value differs in more than its padding.
bool count_changed_fields(const ComponentLayout& layout, std::string_view before, std::string_view after,
                          std::span<Worksheet::Field> counts) {
  bool any = layout.fields.empty();
  auto count = counts.begin();
  for (const Field& field : fields_of(layout)) {
    const bool differs = field_differs(layout, field, before, after);
    (count++)->changed += differs ? 1 : 0;
    any = any || differs;
  }
  return any;
}

// Calls `visit` with each component that only the first has, and whose layout is still there.
template <class Visit>
void each_extra_type(const Archetype& first, const Archetype& second, const Visit& visit) {
  for (const ComponentType* type : first.types()) {
    if (second.find(type->id) == kNoComponent && type->current != nullptr) visit(type->layout());
  }
}

}  // namespace

void ChangeFinder::compare_written(Store& store, Ledger& ledger) {
  compare(store, ledger, unseen_);
}

void ChangeFinder::compare_all(Store& store, Ledger& ledger) {
  compare(store, ledger, 0);
}

void ChangeFinder::compare(Store& store, Ledger& ledger, Version since) {
  // The program's first use of a component may have converted it, which leaves no mark on its chunks.
  store.each_type([&](const ComponentType& type) {
    Copies& copies = copies_[&type];
    if (type.current == nullptr || copies.fingerprint == type.layout().fingerprint) return;
    if (copies.fingerprint != 0) since = 0;
    copies = {type.layout().fingerprint};
  });
  each_live_chunk(store, [&](Chunk& chunk) {
    const bool has_new_rows = std::max(chunk.born(), chunk.arrived()) >= since;
    for (std::uint32_t component = 0; component < chunk.slots().size(); ++component) {
      if (has_new_rows || chunk.version(component) >= since) compare_column(chunk, component, ledger);
    }
    if (has_new_rows) compare_archetypes(chunk, ledger);
  });
  unseen_ = store.next_version();
}

void ChangeFinder::compare_column(Chunk& chunk, std::uint32_t component, Ledger& ledger) {
  const ComponentType& type = *chunk.slot(component).type;
  const ComponentLayout& layout = type.layout();
  Account& account = ledger.account_of(layout);
  account.was_opened = account.was_opened || chunk.version(component) != 0;
  if (layout.size == 0 && !layout.enableable) return;

  EntityMap<Copy>& copies = copies_[&type].of;
  std::uint64_t changed = 0;
  chunk.live_rows().each_row([&](std::uint32_t row) {
    const Cell cell{&chunk, row, component};
    const std::span<const std::byte> bytes = bytes_of(cell, scratch_.data());
    const std::string_view value(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const bool enabled = is_enabled(cell);
    Copy& copy = copies[chunk.entity(row)];
    if (copy.is_known && copy.bytes == value && copy.enabled == enabled) return;

    // An entity that had it and has no copy was converted. If it was written at once, nobody can tell what changed.
    const Archetype* before = archetypes_[chunk.entity(row)];
    const bool had_it = before != nullptr && before->find(type.id) != kNoComponent;
    if (before == nullptr) ledger.note_new_entities(account);
    if (had_it && (copy.is_known || chunk.version(component) >= unseen_)) {
      const bool differs =
          copy.bytes != value && count_changed_fields(layout, copy.bytes, value, account.component.fields);
      changed += differs || copy.enabled != enabled ? 1 : 0;
    }
    copy.bytes = value;
    copy.is_known = true;
    copy.enabled = enabled;
  });
  if (changed != 0) ledger.use_of(account).changed += changed;
}

void ChangeFinder::compare_archetypes(const Chunk& chunk, Ledger& ledger) {
  const Archetype& now = chunk.archetype();
  const auto use_of = [&](const ComponentLayout& layout) -> Worksheet::Use& {
    return ledger.use_of(ledger.account_of(layout));
  };
  chunk.live_rows().each_row([&](std::uint32_t row) {
    const Archetype* before = std::exchange(archetypes_[chunk.entity(row)], &now);
    if (before == nullptr || before == &now || now.destroyed()) return;
    each_extra_type(now, *before, [&](const ComponentLayout& layout) { ++use_of(layout).added; });
    each_extra_type(*before, now, [&](const ComponentLayout& layout) { ++use_of(layout).removed; });
  });
}

}  // namespace kiln::detail
