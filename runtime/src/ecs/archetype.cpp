#include "ecs/archetype.hpp"

#include <algorithm>
#include <bit>

#include "kiln/components.hpp"

namespace kiln::detail {

Archetype::Archetype(std::span<ComponentType* const> types, std::pmr::memory_resource* memory)
    : index_(std::bit_ceil(4 * types.size() + 1), memory),
      mask_(index_.size() - 1),
      types_(types.begin(), types.end(), memory),
      tables_(memory) {
  for (std::size_t position = 0; position < types_.size(); ++position) {
    const std::uint64_t id = types_[position]->id;
    std::size_t entry = id & mask_;
    while (index_[entry].position != kNoComponent) entry = (entry + 1) & mask_;
    index_[entry] = {id, position};
  }
  destroyed_ = has<Destroyed>();
  for (const ComponentType* type : types_) note_layout(*type);
}

void Archetype::note_layout(const ComponentType& type) {
  may_have_cleanup_ |= type.layout().cleanup;
  if (!type.references.empty()) may_refer_ |= bit_of(find(type.id));
}

bool Archetype::has_cleanup() const {
  return may_have_cleanup_ &&
         std::ranges::any_of(types_, [](const ComponentType* type) { return type->layout().cleanup; });
}

std::size_t Archetype::find_former(const ComponentLayout& layout) const {
  std::size_t position = kNoComponent;
  each_former_id(layout, [&](std::uint64_t id) { position = position != kNoComponent ? position : find(id); });
  return position;
}

}  // namespace kiln::detail
