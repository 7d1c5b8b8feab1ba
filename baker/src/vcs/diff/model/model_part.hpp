// A node, a mesh or another part of a model, as a flat list of values in which ids stand for positions in arrays.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "source/json.hpp"

namespace kiln::baker::vcs {

struct PartValue {
  std::string json;
  std::string meaning;          // what is compared, if not the JSON
  std::vector<float> numbers;   // if there are any, they are compared instead, and may differ by rounding
  bool may_be_unknown = false;  // then it is no change if only one version has it

  const std::string& compared() const { return meaning.empty() ? json : meaning; }
};

using KeyList = std::initializer_list<std::string_view>;

struct ModelPart {
  void set(std::string field, std::string json) { values[{"", std::move(field)}] = {std::move(json)}; }

  // Adds each value inside, by its dotted path. `skipped` names the object's keys and extensions that are left out.
  void add_members(JsonValue object, const std::string& path, KeyList skipped);

  // One object, by dotted path.
  std::string to_json() const;

  std::map<std::pair<std::string, std::string>, PartValue> values;  // by component and field
  std::uint64_t rest = 0;                                           // a digest of what the values do not show
  std::uint64_t members = 0;  // a digest of the parts that say they are in this one; it only tells namesakes apart
};

// Equal for values that differ only in the order of keys and the spelling of numbers.
std::string exact_meaning(JsonValue value);

std::string floats_json(std::span<const float> numbers);
std::string digest_json(std::uint64_t digest);

// Of values that are JSON already.
template <class Range>
std::string list_json(const Range& values) {
  std::string text = "[";
  for (const std::string& value : values) text.append(text.size() > 1 ? ", " : "").append(value);
  return text + "]";
}

// What the keys lead to. As for the importer, the last of a repeated key counts, and null is nothing.
std::optional<JsonValue> value_below(JsonValue object, KeyList keys);
std::vector<JsonValue> elements_below(JsonValue object, KeyList keys);

// Nothing unless it is a position among `count` things.
std::optional<std::size_t> index_below(JsonValue object, KeyList keys, std::size_t count);

inline bool is_external(const std::optional<std::string>& uri) {
  return uri && !uri->starts_with("data:");
}

}  // namespace kiln::baker::vcs
