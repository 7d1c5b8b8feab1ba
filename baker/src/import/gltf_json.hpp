// A glTF file's JSON, parsed by RapidJSON into the form that tinygltf reads.
#pragma once

#include <rapidjson/document.h>

#include <string>
#include <string_view>

#include "import/gltf_report.hpp"

namespace kiln::baker {

// Bounds the recursion in RapidJSON and in tinygltf.
inline constexpr int kMaxGltfNesting = 128;

struct GltfJson {
  std::string text;  // parsed in place: the values point into it
  rapidjson::Document root;
};

// Whole numbers become integers however they are spelled, as glTF asks. False after a syntax error.
bool parse_gltf_json(GltfJson& json, GltfReport& report);

// Checks the version, the required extensions, and the type and range of every property that Kiln reads. tinygltf takes
// the default, in silence, for most of what it cannot read. Other properties, and null ones, are removed.
void check_gltf_json(rapidjson::Value& root, GltfReport& report);

// The member `key` of `object`, if both exist.
inline const rapidjson::Value* find_member(const rapidjson::Value* object, const char* key) {
  if (object == nullptr || !object->IsObject()) return nullptr;
  const auto member = object->FindMember(key);
  return member == object->MemberEnd() ? nullptr : &member->value;
}

inline std::string_view text_of(const rapidjson::Value& string) {
  return {string.GetString(), string.GetStringLength()};
}

}  // namespace kiln::baker
