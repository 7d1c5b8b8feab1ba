// Limits::json_nesting bounds all recursion here.
#include "vcs/meaning.hpp"

#include <algorithm>
#include <set>

#include "kiln/hash.hpp"
#include "source/json_values.hpp"
#include "source/unicode.hpp"
#include "vcs/matching.hpp"

namespace kiln::baker::vcs {
namespace {

bool says_nothing(JsonValue value, Role role) {
  return is_optional(role) && value.kind() == JsonKind::Object &&
         std::ranges::all_of(value.members(), [&](JsonMember member) {
           return says_nothing(member.value, role_inside(role, member.key.text()));
         });
}

bool same_members(JsonValue a, JsonValue b, Role role) {
  const auto list = [role](JsonValue object, std::vector<std::string_view>& keys, std::vector<JsonValue>& values) {
    for (const auto [key, value] : object.members()) {
      if (says_nothing(value, role_inside(role, key.text()))) continue;
      keys.push_back(key.text());
      values.push_back(value);
    }
  };
  std::vector<std::string_view> keys[2];
  std::vector<JsonValue> values[2];
  list(a, keys[0], values[0]);
  list(b, keys[1], values[1]);
  if (keys[0].size() != keys[1].size()) return false;
  const Matches matches = match_keys(keys[0], keys[1], role);
  for (std::size_t index = 0; index < matches.size(); ++index) {
    if (matches[index] == kUnmatched ||
        !same_meaning(values[0][matches[index]], values[1][index], role_inside(role, keys[1][index])))
      return false;
  }
  return true;
}

// A set of one may be written without its brackets.
std::set<std::string> members_of_set(JsonValue value) {
  if (value.kind() != JsonKind::Array) return {to_compact_json(value)};
  std::set<std::string> members;
  for (const JsonValue element : value.elements()) members.insert(to_compact_json(element));
  return members;
}

std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
  const std::uint64_t both[] = {a, b};
  return checksum(std::as_bytes(std::span(both)));
}

std::uint64_t hash_of_value(JsonValue value) {
  if (!is_container(value)) return hash_name(normal_number(value).value_or(std::string(value.text())));
  auto hash = static_cast<std::uint64_t>(value.kind());
  for (const JsonValue element : value.elements()) hash = mixed(hash, hash_of_value(element));
  for (const JsonMember member : value.members()) hash += hash_of_member(member);
  return hash;
}

void append_on_one_line(JsonValue value, std::string& text) {
  if (!is_container(value)) {
    text += token_of(value);
    return;
  }
  text += value.kind() == JsonKind::Object ? '{' : '[';
  std::string_view separator;
  for (const auto [key, inner] : value.members())
    append_on_one_line(inner, text.append(std::exchange(separator, ", ")).append(token_of(key)).append(": "));
  for (const JsonValue element : value.elements())
    append_on_one_line(element, text.append(std::exchange(separator, ", ")));
  text += value.kind() == JsonKind::Object ? '}' : ']';
}

}  // namespace

bool same_meaning(JsonValue a, JsonValue b, Role role) {
  if (role == Role::Set || role == Role::Choice) return members_of_set(a) == members_of_set(b);
  if (a.kind() == JsonKind::Number || b.kind() == JsonKind::Number)
    return a.text() == b.text() || normal_number(a) == normal_number(b);
  if (a.kind() != b.kind()) return false;
  if (a.kind() == JsonKind::Object) return same_members(a, b, role);
  const auto same_element = [role](JsonValue x, JsonValue y) { return same_meaning(x, y, role_inside(role, "")); };
  return a.text() == b.text() && std::ranges::equal(a.elements(), b.elements(), same_element);
}

bool same_meaning(const Item* a, const Item* b, Role role) {
  if (a != nullptr && b != nullptr) return a->value_text == b->value_text || same_meaning(a->value, b->value, role);
  return a == b || says_nothing((a != nullptr ? a : b)->value, role);
}

std::vector<std::uint64_t> hashes_of(std::span<const Item> elements) {
  std::vector<std::uint64_t> hashes;
  hashes.reserve(elements.size());
  for (const Item& element : elements) hashes.push_back(hash_of_value(element.value));
  return hashes;
}

std::uint64_t hash_of_member(JsonMember member) {
  return mixed(hash_name(fold(member.key.text())), hash_of_value(member.value));
}

bool is_single_value(JsonValue list, Role role) {
  if (role == Role::Set || role == Role::Choice) return role == Role::Choice;
  if (list.elements().empty()) return role == Role::Field;
  const JsonValue first = *list.elements().begin();
  return !is_container(first) && (role == Role::Field || normal_number(first));
}

std::string one_line(JsonValue value) {
  std::string text;
  append_on_one_line(value, text);
  return text;
}

}  // namespace kiln::baker::vcs
