#include "vcs/spot.hpp"

#include <fmt/core.h>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker::vcs {
namespace {

// Scenes and layers have none of these, though they share "static" with a prefab's root.
bool is_key_of_prefab(std::string_view key) {
  return key == "from" || key == "enabled" || key == "only" || key == "components" || key == "overrides";
}

}  // namespace

Spot Spot::of_file(std::initializer_list<JsonValue> versions) {
  Spot file;
  for (const JsonValue root : versions) {
    for (const JsonMember member : root.members()) file.is_prefab |= is_key_of_prefab(member.key.text());
  }
  return file;
}

Spot Spot::member(std::string_view key) const {
  Spot inner = *this;
  inner.role = role_inside(role, key);
  if (role == Role::Entities) {
    inner.entity = key;
  } else if (role == Role::Overrides) {
    inner.entity = entity == "." ? std::string(key) : fmt::format("{}/{}", entity, key);
    inner.is_override = true;
  } else if (is_optional(inner.role)) {
    if (role == Role::File && inner.role != Role::Entities) inner.entity = ".";
  } else if (is_component(inner.role)) {
    if (!is_component(role)) inner.component = key;
  } else {
    if (role == Role::File && (is_key_of_prefab(key) || (is_prefab && key == "static"))) inner.entity = ".";
    inner.field.append(field.empty() ? "" : ".").append(key);
  }
  return inner;
}

// A list is overridden whole, so nothing of the prefab's shows through an element.
Spot Spot::element(std::size_t index) const {
  return {role_inside(role, ""), entity, component, fmt::format("{}[{}]", field, index)};
}

std::string Spot::describe() const {
  const std::string owner = entity == "." ? "the prefab's root" : in_quotes(entity);
  if (role == Role::File) return "the file";
  if (role == Role::Entities) return "\"entities\"";
  if (role == Role::Entity) return "the entity " + owner;
  if (role == Role::Override) return "the override of " + owner;
  if (is_optional(role))
    return fmt::format("the {} of {}", role == Role::Overrides ? "overrides" : "components", owner);

  const bool needs_dot = !component.empty() && !field.empty() && !field.starts_with('[');
  const std::string whole = fmt::format("{}{}{}", component, needs_dot ? "." : "", field);
  std::string name = in_quotes(whole);
  if (!component.empty() && name.size() == whole.size() + 2) name = whole;
  return entity.empty() ? name : fmt::format("{} of {}", name, owner);
}

}  // namespace kiln::baker::vcs
