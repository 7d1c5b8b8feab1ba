// Component layouts as a catalog has them, checked so that no field reaches outside its component.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "kiln/layout.hpp"

namespace kiln::format {
struct Component;
}

namespace kiln::detail {

// Whether no field reaches outside it.
bool is_sound(const ComponentLayout& layout);

// Owns what the layouts point to, except texts and defaults, which stay in the catalog's bytes.
class BakedLayouts {
 public:
  // Nothing if the description is not sound.
  std::optional<ComponentLayout> read(const format::Component& component);

 private:
  std::deque<std::vector<Field>> fields_;
  std::deque<std::vector<EnumValue>> enums_;
};

}  // namespace kiln::detail
