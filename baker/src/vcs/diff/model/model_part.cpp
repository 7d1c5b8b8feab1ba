// Limits::json_nesting bounds all recursion here.
#include "vcs/diff/model/model_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "kiln/baker/json_writer.hpp"
#include "source/json_values.hpp"
#include "vcs/meaning.hpp"
#include "vcs/text_edit.hpp"

namespace kiln::baker::vcs {
namespace {

// The ends of paths, with the values that mean the same as leaving them out.
constexpr std::pair<std::string_view, std::string_view> kGltfDefaults[] = {{"Texture.texCoord", "0"},
                                                                           {"Texture.scale", "1"},
                                                                           {"Texture.strength", "1"},
                                                                           {"sampler.wrapS", "10497"},
                                                                           {"sampler.wrapT", "10497"},
                                                                           {"_transform.offset", "[0, 0]"},
                                                                           {"_transform.scale", "[1, 1]"},
                                                                           {"_transform.rotation", "0"},
                                                                           {"KHR_texture_transform", "{}"},
                                                                           {"pbrMetallicRoughness", "{}"},
                                                                           {"extensions", "{}"},
                                                                           {"extras", "{}"},
                                                                           {"spot", "{}"}};

// Exporters differ in how many digits of a float they write. Whole numbers may be ids, and stay exact.
std::string rounded_json(JsonValue value) {
  if (value.kind() == JsonKind::Array) {
    std::vector<std::string> elements;
    for (const JsonValue element : value.elements()) elements.push_back(rounded_json(element));
    return list_json(elements);
  }
  if (value.kind() == JsonKind::String) return json_string(value.text());
  Diagnostics ignored;
  const std::optional<float> number = value.kind() == JsonKind::Number ? read_float(value, ignored) : std::nullopt;
  if (!number || std::abs(*number) >= 0x1p24F) return to_compact_json(value);
  std::string text;
  JsonWriter(text).number(*number + 0.0F);
  return text;
}

void add_part_value(ModelPart& part, const std::string& path, JsonValue value, bool is_exact) {
  if (!value.members().empty()) {
    for (const auto [key, inner] : value.members())
      add_part_value(part, fmt::format("{}.{}", path, key.text()), inner, is_exact || key.text() == "extras");
    return;
  }
  if (is_exact && !path.ends_with("extras")) {
    part.values[{"", path}] = {one_line(value), exact_meaning(value)};
    return;
  }
  std::string json = rounded_json(value);
  const auto is_default = [&](const auto& entry) { return path.ends_with(entry.first) && json == entry.second; };
  if (value.kind() != JsonKind::Null && std::ranges::none_of(kGltfDefaults, is_default))
    part.set(path, std::move(json));
}

}  // namespace

void ModelPart::add_members(JsonValue object, const std::string& path, KeyList skipped) {
  const auto is_wanted = [&](JsonValue key) { return std::ranges::find(skipped, key.text()) == skipped.end(); };
  for (const auto [key, value] : object.members()) {
    const std::string inner = fmt::format("{}{}{}", path, path.empty() ? "" : ".", key.text());
    if (!is_wanted(key)) continue;
    if (key.text() != "extensions") {
      add_part_value(*this, inner, value, key.text() == "extras");
      continue;
    }
    for (const auto [name, extension] : value.members()) {
      if (is_wanted(name)) add_part_value(*this, fmt::format("{}.{}", inner, name.text()), extension, false);
    }
  }
}

std::string ModelPart::to_json() const {
  std::string text;
  JsonWriter json(text);
  json.begin_object();
  for (const auto& [place, value] : values) {
    const auto& [component, field] = place;
    json.key(fmt::format("{}{}{}", component, component.empty() || field.empty() ? "" : ".", field)).raw(value.json);
  }
  json.end_object();
  return text;
}

std::string exact_meaning(JsonValue value) {
  if (value.kind() == JsonKind::Number) return normal_number(value).value_or(std::string(value.text()));
  if (!is_container(value)) return to_compact_json(value);
  std::string text = value.kind() == JsonKind::Array ? "[" : "{";
  for (const JsonValue element : value.elements()) text += exact_meaning(element) + ",";
  for (const auto& [key, inner] : sorted_members(value)) text += json_string(key.text()) + exact_meaning(inner) + ",";
  return text + ")";
}

std::string floats_json(std::span<const float> numbers) {
  std::string text;
  JsonWriter json(text);
  json.begin_array();
  for (const float number : numbers) json.number(number + 0.0F);  // with no negative zero
  json.end_array();
  return text;
}

std::string digest_json(std::uint64_t digest) {
  return fmt::format("\"{:016x}\"", digest);
}

std::optional<JsonValue> value_below(JsonValue object, KeyList keys) {
  std::optional<JsonValue> value = object;
  for (const std::string_view key : keys) {
    const JsonRange<JsonMember> members = value ? value->members() : JsonRange<JsonMember>();
    value.reset();
    for (const JsonMember member : members) {
      if (member.key.text() == key && member.value.kind() != JsonKind::Null) value = member.value;
    }
  }
  return value;
}

std::vector<JsonValue> elements_below(JsonValue object, KeyList keys) {
  const std::optional<JsonValue> list = value_below(object, keys);
  return list ? std::vector(list->elements().begin(), list->elements().end()) : std::vector<JsonValue>();
}

std::optional<std::size_t> index_below(JsonValue object, KeyList keys, std::size_t count) {
  Diagnostics ignored;
  const std::optional<JsonValue> value = value_below(object, keys);
  const std::optional<std::uint64_t> index = value ? read_uint64(*value, ignored) : std::nullopt;
  return index && *index < count ? index : std::nullopt;
}

}  // namespace kiln::baker::vcs
