// Where a value is, in the terms of the game rather than of the text.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "source/json.hpp"
#include "vcs/roles.hpp"

namespace kiln::baker::vcs {

struct Spot {
  // That of the file itself, from the roots of its versions.
  static Spot of_file(std::initializer_list<JsonValue> versions);

  Spot member(std::string_view key) const;
  Spot element(std::size_t index) const;

  // `Health.hp of "gate/Door"`, `the entity "gate"`, `"cell_size"`
  std::string describe() const;

  Role role = Role::File;
  std::string entity;  // "." for a prefab's root; empty among the file's own keys
  std::string component;
  std::string field;
  bool is_override = false;  // so if it is dropped, the prefab's value applies
  bool is_prefab = false;
};

}  // namespace kiln::baker::vcs
