#include "journal/change_values.hpp"

#include <algorithm>

#include "base/conversion.hpp"

namespace kiln::detail {
namespace {

std::size_t leaf_at(const KnownLayout& known, std::uint32_t offset) {
  return std::ranges::lower_bound(known.leaves(), offset, {}, &Leaf::offset) - known.leaves().begin();
}

}  // namespace

void list_assets(const Difference& difference, std::vector<std::uint64_t>& ids) {
  const auto list = [&](const std::byte* field) { ids.push_back(load<std::uint64_t>(field)); };
  for (const Change& change : difference.changes) each_leaf(change, FieldKind::Asset, list, true);
}

bool convert(Change& change, const std::shared_ptr<const KnownLayout>& to, FunctionRef<void(const Leaf&)> lose) {
  const KnownLayout& from = *change.known;
  const ComponentLayout& layout = to->layout();
  if ((from.layout().storage == Storage::Buffer) != (layout.storage == Storage::Buffer)) return false;
  if (!change.leaves.empty() && from.layout().fields.empty()) {
    if (!is_same_plain(from.layout(), layout)) return false;
  } else if (!change.leaves.empty() && !same_bytes(from.layout(), layout)) {
    const Conversion conversion(from.layout(), layout);
    const std::size_t count = change.values.size() / from.layout().size;
    if (count * layout.size > INT32_MAX) return false;
    std::vector<std::byte> values(count * layout.size);
    conversion.apply(change.values.data(), values.data(), count);
    std::vector<bool> leaves(to->leaves().size());
    std::vector<bool> unplaced = change.leaves;
    for (const Conversion::Move& move : conversion.moves()) {
      const std::size_t source = leaf_at(from, move.from.offset);
      leaves[leaf_at(*to, move.to.offset)] = change.leaves[source];
      unplaced[source] = false;
    }
    for (std::size_t index = 0; index < unplaced.size(); ++index) {
      if (unplaced[index] && !from.leaves()[index].transient) lose(from.leaves()[index]);
    }
    change.values = std::move(values);
    change.leaves = std::move(leaves);
  }
  if (!layout.enableable) change.enabled.reset();
  change.known = to;
  return true;
}

std::size_t find_changed(const Archetype& archetype, const ComponentLayout& layout) {
  const std::size_t component = archetype.find(layout);
  if (component != kNoComponent) return component;
  const auto types = archetype.types();
  const auto heir = std::ranges::find_if(types, [&](ComponentType* type) { return succeeds(type->layout(), layout); });
  return heir != types.end() ? static_cast<std::size_t>(heir - types.begin()) : kNoComponent;
}

bool localize(Change& change, const Difference& difference, const Space& space,
              FunctionRef<std::optional<Entity>(const Reference&)> resolve) {
  std::vector<std::pair<std::byte*, Entity>> handles;
  bool is_whole = true;
  each_leaf(change, FieldKind::Entity, [&](std::byte* field) {
    const std::uint64_t position = load<std::uint64_t>(field) - 1;
    const std::optional<Entity> entity =
        position < difference.references.size() ? resolve(difference.references[position]) : Entity();
    is_whole &= entity.has_value();
    handles.emplace_back(field, entity.value_or(Entity()));
  });
  if (!is_whole) return false;
  for (const auto& [field, entity] : handles) store(field, entity);
  if (difference.space == space) return true;
  const Space shift = difference.space.to(space);
  if (shift.changes(change.layout(), difference.is_root)) shift.apply(change.layout(), change.values);
  return true;
}

std::vector<std::byte> changed_value(const Change& change, std::span<const std::byte> value) {
  if (!change.leaves.empty() && change.layout().storage == Storage::Buffer) return change.values;
  std::vector<std::byte> changed(value.begin(), value.end());
  for (std::size_t index = 0; index < change.leaves.size(); ++index) {
    const Leaf& leaf = change.known->leaves()[index];
    if (change.leaves[index] && !leaf.transient)
      std::copy_n(&change.values[leaf.offset], leaf.size, &changed[leaf.offset]);
  }
  return changed;
}

}  // namespace kiln::detail
