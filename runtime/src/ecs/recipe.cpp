#include "ecs/recipe.hpp"

#include <algorithm>

namespace kiln::detail {
namespace {

std::size_t shared_size(const ComponentType& type) {
  return type.layout().storage == Storage::Shared ? type.layout().size : 0;
}

}  // namespace

Recipe& Recipe::start(Home& new_home, std::uint32_t new_depth) {
  home = &new_home;
  depth = new_depth;
  types_.clear();
  shared_.clear();
  return *this;
}

bool Recipe::start_from(Chunk& chunk) {
  start(*chunk.table().home, chunk.table().depth);
  types_.assign(chunk.archetype().types().begin(), chunk.archetype().types().end());
  for (std::size_t component = 0; component < types_.size() && !chunk.damaged(); ++component) {
    if (chunk.slot(component).storage != Storage::Shared) continue;
    const std::byte* value = chunk.read(component);
    if (value != nullptr) shared_.insert(shared_.end(), value, value + shared_size(*types_[component]));
  }
  return !chunk.damaged();
}

std::size_t Recipe::position_of(const ComponentType& type) const {
  return std::ranges::lower_bound(types_, type.id, {}, &ComponentType::id) - types_.begin();
}

std::span<std::byte> Recipe::value_of(std::size_t component) {
  std::size_t offset = 0;
  for (std::size_t before = 0; before < component; ++before) offset += shared_size(*types_[before]);
  return {shared_.data() + offset, shared_size(*types_[component])};
}

Recipe& Recipe::put(ComponentType& type, std::span<const std::byte> value) {
  const std::size_t component = position_of(type);
  const bool is_new = component == types_.size() || types_[component] != &type;
  if (is_new) types_.insert(types_.begin() + static_cast<std::ptrdiff_t>(component), &type);
  if (shared_size(type) == 0) return *this;

  if (is_new)
    shared_.insert(shared_.begin() + (value_of(component).data() - shared_.data()), shared_size(type), std::byte{0});
  std::ranges::copy(value, value_of(component).begin());
  zero_padding(type.layout(), value_of(component));
  return *this;
}

Recipe& Recipe::remove(const ComponentType& type) {
  const std::size_t component = position_of(type);
  const auto value = shared_.begin() + (value_of(component).data() - shared_.data());
  shared_.erase(value, value + static_cast<std::ptrdiff_t>(shared_size(type)));
  types_.erase(types_.begin() + static_cast<std::ptrdiff_t>(component));
  return *this;
}

}  // namespace kiln::detail
