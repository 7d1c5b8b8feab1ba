#include "vcs/roles.hpp"

#include <algorithm>

#include "source/unicode.hpp"

namespace kiln::baker::vcs {
namespace {

// Unknown keys come after these, but before the long ones.
constexpr std::string_view kShortKeys[] = {"$schema", "kiln",    "type",    "schemas",   "bake",
                                           "bakers",  "import",  "targets", "moved",     "from",
                                           "parent",  "section", "group",   "cell_size", "relative_cells",
                                           "static",  "enabled", "only",    "include",   "renamed_from"};
constexpr std::string_view kLongKeys[] = {"components", "overrides", "entities", "value"};

std::ptrdiff_t rank_of_key(std::string_view key) {
  const auto* const as_long = std::ranges::find(kLongKeys, key);
  if (as_long != std::end(kLongKeys)) return std::ssize(kShortKeys) + 1 + (as_long - kLongKeys);
  return std::ranges::find(kShortKeys, key) - kShortKeys;
}

bool equals_in_any_case(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, {}, ascii_lower);
}

Role role_of_component(std::string_view name) {
  const bool is_transform = equals_in_any_case(name, "transform") || equals_in_any_case(name, "kiln.transform");
  return is_transform ? Role::Transform : Role::Component;
}

Role role_in_entity(std::string_view key) {
  if (key == "components") return Role::Components;
  if (key == "overrides") return Role::Overrides;
  if (key == "renamed_from") return Role::Set;
  return key == "only" ? Role::Choice : Role::Data;
}

bool names_rotation(std::string_view key) {
  return equals_in_any_case(key, "euler") || equals_in_any_case(key, "rotation");
}

std::string_view without_namespace(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

}  // namespace

Role role_inside(Role container, std::string_view key) {
  switch (container) {
    case Role::File:
      if (key == "entities") return Role::Entities;
      if (key == "include" || key == "bake" || key == "schemas" || key == "bakers") return Role::Set;
      return role_in_entity(key);
    case Role::Entities:
      return Role::Entity;
    case Role::Entity:
      return role_in_entity(key);
    case Role::Overrides:
      return Role::Override;
    case Role::Components:
    case Role::Override:
      return key.starts_with('$') ? Role::Data : role_of_component(key);
    case Role::Component:
      return key == "$elements" ? Role::Component : Role::Field;
    case Role::Transform:
    case Role::Field:
      return Role::Field;
    default:
      return Role::Data;
  }
}

bool key_comes_before(Role container, std::string_view a, std::string_view b) {
  if (container == Role::File || container == Role::Entity) return rank_of_key(a) < rank_of_key(b);
  return is_sorted(container) && a < b;
}

bool has_synonyms(Role container) {
  return container == Role::Components || container == Role::Override || is_component(container) ||
         container == Role::Field;
}

bool are_synonyms(Role container, std::string_view a, std::string_view b) {
  if (container == Role::Transform && names_rotation(a) && names_rotation(b)) return true;
  const bool one_is_short = without_namespace(a) == a || without_namespace(b) == b;
  return one_is_short ? fold(without_namespace(a)) == fold(without_namespace(b)) : fold(a) == fold(b);
}

}  // namespace kiln::baker::vcs
