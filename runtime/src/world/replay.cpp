#include "world/replay.hpp"

#include <array>

#include "ecs/cells.hpp"
#include "journal/change_values.hpp"

namespace kiln::detail {
namespace {

class Replayer {
 public:
  Replayer(WorldState& state, const Space& space)
      : state_(state), store_(*state.store), editor_(state.editor), space_(space), layouts_(state.journal.glossary) {}

  // All are untied first, or two that have changed places would be a cycle for a moment.
  void untie(Entity entity, const Difference& difference) {
    for (const Change& change : difference.changes) {
      for (const Tie tie : kTies) {
        if (change.layout().id == layout_of_tie(tie).id) editor_.take_away(entity, layout_of_tie(tie));
      }
    }
  }

  void apply(Entity entity, Difference& difference) {
    for (Change& change : difference.changes) {
      if (!is_tie(change.layout())) apply(entity, change, difference);
    }
    for (Change& change : difference.changes) {
      if (is_tie(change.layout()) && change.kind != Change::Kind::Removed) retie(entity, change, difference);
    }
    if (difference.changes.empty()) return;
    state_.references.rejoin(entity);
    editor_.settle(entity);
  }

 private:
  // A component that the world has not met is carried along, as a baked one is.
  const ComponentLayout& layout_for(const Change& change) {
    if (const ComponentType* type = store_.find_type(change.layout().id); type != nullptr && type->current != nullptr)
      return type->layout();
    const ComponentLayout* heir = nullptr;
    store_.each_type([&](const ComponentType& type) {
      if (type.current != nullptr && succeeds(type.layout(), change.layout())) heir = &type.layout();
    });
    return heir != nullptr ? *heir : store_.baked_type(change.layout(), change.known).layout();
  }

  void apply(Entity entity, Change& change, const Difference& difference) {
    const Place place = store_.entities().find(entity);
    if (place.chunk == nullptr || !place.chunk->open_all()) return;
    const std::size_t component = find_changed(place.chunk->archetype(), change.layout());
    const bool has = component != kNoComponent;
    if (!has && change.kind != Change::Kind::Added) return;
    const ComponentLayout& layout = has ? place.chunk->slot(component).type->layout() : layout_for(change);
    if (change.kind == Change::Kind::Removed) {
      editor_.take_away(entity, layout);
      return;
    }

    if (!convert(change, layouts_.of(layout), [](const Leaf& /*lost*/) {})) return;
    make_handles(entity, change, difference);
    const auto defaults =
        std::as_bytes(change.layout().defaults).first(layout.storage == Storage::Buffer ? 0 : layout.size);
    const Cell cell{place.chunk, place.row, static_cast<std::uint32_t>(component)};
    editor_.put(entity, {&layout, changed_value(change, has ? bytes_of(cell, scratch_.data()) : defaults)}, true);
    if (change.enabled) set_enabled(store_, find_cell(store_, entity, layout), *change.enabled, kWritingNow);
  }

  void make_handles(Entity holder, Change& change, const Difference& difference) {
    localize(change, difference, space_, [&](const Reference& reference) {
      return std::optional(state_.references.find_or_await(reference, holder));
    });
  }

  // Without its parent, or where that would make a cycle, it stays where it was in the world.
  void retie(Entity entity, Change& change, const Difference& difference) {
    const Tie tie = change.layout().id == layout_of<Parent>().id ? kParentTie : kLinkTie;
    make_handles(entity, change, difference);
    Entity target;
    each_leaf(change, FieldKind::Entity, [&](const std::byte* field) { target = load<Entity>(field); });
    if (!state_.scenes.is_there(entity) || (target && editor_.tie_to(tie, entity, target))) return;
    const auto* world = value_of<WorldTransform>(store_, entity);
    editor_.orphan(tie, entity, state_.scenes.is_there(target) ? Entity() : target,
                   world != nullptr ? WorldTransform(*world) : WorldTransform());
  }

  WorldState& state_;
  Store& store_;
  Editor& editor_;
  const Space& space_;
  KnownLayouts layouts_;
  alignas(kMaxComponentAlignment) std::array<std::byte, kMaxComponentSize> scratch_;
};

}  // namespace

void replay(WorldState& state, std::span<std::pair<Entity, Difference>> differences, const Space& space) {
  Replayer replayer(state, space);
  for (const auto& [entity, difference] : differences) replayer.untie(entity, difference);
  for (auto& [entity, difference] : differences) replayer.apply(entity, difference);
}

}  // namespace kiln::detail
