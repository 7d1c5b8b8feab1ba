// Where a value is, in the terms of the game rather than of the text.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "vcs/roles.hpp"

namespace kiln::baker::vcs {

struct Spot {
  Spot member(std::string_view key) const;
  Spot element(std::size_t index) const;

  // `Health.hp of "gate/Door"`, `the entity "gate"`, `"cell_size"`
  std::string describe() const;

  Role role = Role::File;
  std::string entity;  // "." for a prefab's root; empty among the file's own keys
  std::string component;
  std::string field;
  bool is_override = false;
};

}  // namespace kiln::baker::vcs
