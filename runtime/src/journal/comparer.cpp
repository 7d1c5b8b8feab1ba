#include "journal/comparer.hpp"

#include <algorithm>
#include <cstring>

#include "ecs/cells.hpp"
#include "journal/change_values.hpp"
#include "kiln/components.hpp"

namespace kiln::detail {
namespace {

Entity parent_in(Place place) {
  const std::size_t component =
      place.chunk != nullptr ? place.chunk->archetype().find(layout_of<Parent>().id) : kNoComponent;
  if (component == kNoComponent || !same_columns(place.chunk->slot(component).type->layout(), layout_of<Parent>()))
    return {};
  const std::byte* column = place.chunk->read(component);
  return column != nullptr ? load<Entity>(column + place.row * sizeof(Parent)) : Entity();
}

bool is_spatial(const ComponentLayout& layout) {
  return layout.id == layout_of<Transform>().id || layout.id == layout_of<Velocity>().id ||
         layout.id == layout_of<WorldTransform>().id;
}

}  // namespace

bool is_remembered(const ComponentLayout& layout, const Archetype& archetype) {
  return !layout.transient && !layout.cleanup && layout.id != layout_of<Mirrored>().id &&
         (layout.id != layout_of<WorldTransform>().id || !archetype.has<Transform>());
}

// With another parent, equal numbers are another place. Its place in the world is kept too, for while that parent is
// not loaded.
void Comparer::compare(Place now, Place original, IsSame is_same, Difference& difference, bool is_displaced) {
  Chunk& chunk = *now.chunk;
  const bool is_rehung = !is_same(parent_in(now), parent_in(original));
  difference.is_root = !chunk.archetype().has<Parent>();
  const bool has_own_place = is_rehung || (is_displaced && difference.is_root);
  difference.changes.clear();
  difference.references.clear();
  for (std::uint32_t component = 0; component < chunk.slots().size(); ++component) {
    if (!has_own_place && !may_differ(chunk, component)) continue;
    const ComponentLayout& layout = chunk.slot(component).type->layout();
    const bool keeps_place = is_rehung && !difference.is_root && layout.id == layout_of<WorldTransform>().id;
    if (!keeps_place && !is_remembered(layout, chunk.archetype())) continue;
    const std::size_t former =
        original.chunk != nullptr ? find_changed(original.chunk->archetype(), layout) : kNoComponent;
    const bool is_added = former == kNoComponent || !same_bytes(original.chunk->slot(former).type->layout(), layout);
    const Cell cell{&chunk, now.row, component};
    const Cell before{original.chunk, original.row, static_cast<std::uint32_t>(former)};
    const std::shared_ptr<const KnownLayout>& known = layouts_.of(layout);
    const auto defaults =
        std::as_bytes(known->layout().defaults).first(layout.storage == Storage::Buffer ? 0 : layout.size);
    const Values values{*known, bytes_of(cell, scratch_[0].data()),
                        is_added ? defaults : bytes_of(before, scratch_[1].data())};
    if (chunk.damaged() || (!is_added && original.chunk->damaged())) continue;

    Change change{.kind = is_added ? Change::Kind::Added : Change::Kind::Changed};
    if (is_enabled(cell) != (is_added || is_enabled(before))) change.enabled = is_enabled(cell);
    const bool is_whole = (has_own_place && is_spatial(layout)) || (is_added && layout.fields.empty());
    for (std::size_t index = 0; index < known->leaves().size(); ++index) {
      if (!is_whole && !differs(values, known->leaves()[index], is_same)) continue;
      change.leaves.resize(known->leaves().size(), layout.storage == Storage::Buffer);
      change.leaves[index] = true;
    }
    if (!is_added && !change.enabled && change.leaves.empty()) continue;
    change.known = known;
    fill(difference.changes.emplace_back(std::move(change)), values.now, difference);
  }

  if (original.chunk == nullptr || &original.chunk->archetype() == &chunk.archetype()) return;
  for (const ComponentType* type : original.chunk->archetype().types()) {
    const ComponentLayout& layout = type->layout();
    if (find_changed(chunk.archetype(), layout) == kNoComponent && is_remembered(layout, chunk.archetype()))
      difference.changes.push_back({layouts_.of(layout), Change::Kind::Removed});
  }
}

bool Comparer::differs(const Values& values, const Leaf& leaf, IsSame is_same) {
  if (values.now.size() != values.original.size()) return true;
  for (std::size_t at = leaf.offset; !leaf.transient && at < values.now.size(); at += values.known.layout().size) {
    if (leaf.kind == FieldKind::Entity ? !is_same(load<Entity>(&values.now[at]), load<Entity>(&values.original[at]))
                                       : std::memcmp(&values.now[at], &values.original[at], leaf.size) != 0)
      return true;
  }
  return false;
}

void Comparer::fill(Change& change, std::span<const std::byte> value, Difference& difference) const {
  if (change.leaves.empty()) return;
  const ComponentLayout& layout = change.layout();
  change.values.assign(value.begin(), value.end());
  zero_padding(layout, change.values);
  for (const Leaf& leaf : change.known->leaves()) {
    for (std::size_t at = leaf.offset; leaf.transient && at < value.size(); at += layout.size)
      std::memcpy(&change.values[at], &layout.defaults[leaf.offset], leaf.size);
  }
  each_leaf(change, FieldKind::Entity, [&](std::byte* field) {
    const auto entity = load<Entity>(field);
    const Reference reference = entity ? identify_(entity) : Reference();
    const bool is_kept = reference.kind != Reference::Kind::Null;
    if (is_kept) difference.references.push_back(reference);
    store<std::uint64_t>(field, is_kept ? difference.references.size() : 0);
  });
}

}  // namespace kiln::detail
