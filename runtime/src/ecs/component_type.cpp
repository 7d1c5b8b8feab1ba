#include "ecs/component_type.hpp"

namespace kiln::detail {

void ComponentType::set_layout(const ComponentLayout& layout) {
  references.clear();
  for (const FieldSlot& slot : slots_of(layout, FieldKind::Entity)) {
    each_part(layout, [&](std::size_t number, Part part) {
      if (slot.offset - part.offset >= part.size) return;
      references.push_back({slot.offset, static_cast<std::uint32_t>(number), slot.offset - part.offset});
    });
  }
  current.store(&layout, std::memory_order_release);
}

}  // namespace kiln::detail
