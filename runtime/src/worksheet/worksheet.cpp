#include "kiln/worksheet.hpp"

#include <algorithm>

namespace kiln {

std::uint64_t Worksheet::Component::accesses() const {
  std::uint64_t total = 0;
  for (const Use& use : uses) total += use.rows + use.lookups;
  return total;
}

const Worksheet::Component* Worksheet::find(std::string_view name) const {
  const auto found = std::ranges::find(components, name, &Component::name);
  return found != components.end() ? &*found : nullptr;
}

}  // namespace kiln
