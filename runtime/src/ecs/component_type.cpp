#include "ecs/component_type.hpp"

namespace kiln::detail {
namespace {

void find_places(const ComponentLayout& layout, FieldKind kind, std::pmr::vector<FieldPlace>& places) {
  places.clear();
  const std::vector<FieldSlot> slots = slots_of(layout, kind);
  auto slot = slots.begin();
  each_part(layout, [&](std::size_t number, Part part) {
    for (; slot != slots.end() && slot->offset - part.offset < part.size; ++slot)
      places.push_back({slot->offset, static_cast<std::uint32_t>(number), slot->offset - part.offset});
  });
}

}  // namespace

void ComponentType::set_layout(const ComponentLayout& layout) {
  find_places(layout, FieldKind::Entity, references);
  find_places(layout, FieldKind::Boolean, bools);
  current.store(&layout, std::memory_order_release);
}

}  // namespace kiln::detail
