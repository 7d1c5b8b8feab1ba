// A glTF file's JSON, in RapidJSON's document, which is the form that tinygltf reads.
#pragma once

#include <rapidjson/document.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "import/gltf_report.hpp"
#include "source/text_words.hpp"

namespace kiln::baker {

struct GltfJson {
  std::string text;  // a copy, which the strings point into
  rapidjson::Document root;
};

// Whole numbers become integers however they are spelled, as glTF asks. False after a syntax error.
bool parse_gltf_json(GltfJson& json, GltfReport& report);

// Checks the version, the required extensions, and the type and range of every property that Kiln reads. tinygltf takes
// the default, in silence, for most of what it cannot read. Other properties, and null ones, lose their keys.
void check_gltf_json(rapidjson::Value& root, GltfReport& report);

inline std::string_view text_of(const rapidjson::Value& string) {
  return {string.GetString(), string.GetStringLength()};
}

// The member `key` of `object`, if both exist.
inline const rapidjson::Value* find_member(const rapidjson::Value* object, std::string_view key) {
  if (object == nullptr || !object->IsObject()) return nullptr;
  for (const auto& member : object->GetObject()) {
    if (same_text(text_of(member.name), key)) return &member.value;
  }
  return nullptr;
}

// ---- For JSON that has been checked. The object may be null.

inline std::span<const rapidjson::Value> elements_at(const rapidjson::Value* object, std::string_view key) {
  const rapidjson::Value* array = find_member(object, key);
  return array == nullptr ? std::span<const rapidjson::Value>() : std::span(array->Begin(), array->End());
}

template <class T>
T value_at(const rapidjson::Value* object, std::string_view key, T fallback) {
  const rapidjson::Value* value = find_member(object, key);
  if (value == nullptr) return fallback;
  if constexpr (std::is_same_v<T, std::string_view>) {
    return text_of(*value);
  } else {
    return value->Get<T>();
  }
}

inline std::string name_of(const rapidjson::Value& object) {
  return std::string(value_at<std::string_view>(&object, "name", ""));
}

// The enum whose position in `names` the text has.
template <class Enum>
Enum choice_at(const rapidjson::Value* object, std::string_view key, std::span<const std::string_view> names,
               Enum fallback) {
  const auto found = std::ranges::find(names, value_at<std::string_view>(object, key, ""));
  return found != names.end() ? static_cast<Enum>(found - names.begin()) : fallback;
}

inline const rapidjson::Value* extension_of(const rapidjson::Value& object, std::string_view name) {
  return find_member(find_member(&object, "extensions"), name);
}

}  // namespace kiln::baker
