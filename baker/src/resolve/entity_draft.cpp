#include "resolve/entity_draft.hpp"

#include <algorithm>

namespace kiln::baker {

const EntityDraft::Part* EntityDraft::find(const ComponentSchema& component) const {
  const auto part = std::ranges::find(parts_, &component, &Part::component);
  return part != parts_.end() ? &*part : nullptr;
}

bool EntityDraft::is_required(const ComponentSchema& component) const {
  return std::ranges::any_of(parts_, [&](const Part& part) {
    return std::ranges::find(part.component->required, component.index) != part.component->required.end();
  });
}

EntityDraft::Part& EntityDraft::ensure(const ComponentSchema& component) {
  if (find(component) != nullptr || component.layout.storage == Storage::Buffer) return slot_for(component);
  return assign(component, std::as_bytes(component.layout.defaults));
}

EntityDraft::Part& EntityDraft::assign(const ComponentSchema& component, std::span<const std::byte> value) {
  Part& part = slot_for(component);
  part.offset = bytes_.size();
  part.size = value.size();
  bytes_.insert(bytes_.end(), value.begin(), value.end());
  return part;
}

void EntityDraft::remove(const ComponentSchema& component) {
  std::erase_if(parts_, [&](const Part& part) { return part.component == &component; });
}

void EntityDraft::clear() {
  parts_.clear();
  bytes_.clear();
  history = nullptr;
}

EntityDraft::Part& EntityDraft::slot_for(const ComponentSchema& component) {
  auto part = parts_.end();
  while (part != parts_.begin() && (part - 1)->component->index >= component.index) --part;
  if (part == parts_.end() || part->component != &component) part = parts_.insert(part, {&component});
  return *part;
}

}  // namespace kiln::baker
