// What a value in one of Kiln's files is, going only by the keys that lead to it. No two kinds of file give one key
// different meanings, so a file's name is not needed.
#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::baker::vcs {

enum class Role : std::uint8_t {
  File,
  Entities,
  Entity,
  Components,
  Overrides,
  Override,
  Component,  // an object of fields, or a buffer
  Transform,  // a component that has two keys for its rotation
  Field,      // a list here has a fixed length
  Set,        // a list whose order means nothing
  Choice,     // the same, but a single value
  Data,       // anything else
};

// `key` is empty for an element.
Role role_inside(Role container, std::string_view key);

inline bool is_component(Role role) {
  return role == Role::Component || role == Role::Transform;
}

// Whether leaving it out means the same as {}.
inline bool is_optional(Role role) {
  return role == Role::Entities || role == Role::Components || role == Role::Overrides || role == Role::Override;
}

// Whether its parts mean something only by their keys. A list in its place is merged as one value.
inline bool expects_object(Role role) {
  return is_optional(role) || role == Role::File || role == Role::Entity;
}

// Whether the canonical form sorts its keys bytewise. Those of a file and of an entity have a fixed order.
inline bool is_sorted(Role role) {
  return is_optional(role);
}

// The canonical order. Keys are equivalent where it leaves them as they are written.
bool key_comes_before(Role container, std::string_view a, std::string_view b);

// Whether different keys name one thing, as "health" and "game.Health" do, or "euler" and "rotation".
bool has_synonyms(Role container);
bool are_synonyms(Role container, std::string_view a, std::string_view b);

}  // namespace kiln::baker::vcs
