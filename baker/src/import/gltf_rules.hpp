// The part of glTF's JSON schema that Kiln reads, as a table. The parser sees no property that is not listed here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

namespace kiln::baker {

// What one property must be.
struct GltfRule {
  enum class Kind : std::uint8_t { Bool, String, Number, Integer, Index, Object, Any };
  enum class Many : std::uint8_t { One, Array, Map, Maps };  // the last is an array of maps

  static constexpr std::size_t kMostMembers = 32;

  std::string_view key;
  Kind kind = Kind::Object;
  Many many = Many::One;
  bool required = false;
  std::size_t length = 0;                                         // of an array; zero for any
  const char* target = nullptr;                                   // the path of the array that an Index points into
  std::uint64_t most = std::numeric_limits<std::int32_t>::max();  // for an Integer; tinygltf keeps most in an int
  std::span<const int> integers;                                  // those allowed; empty for any
  std::span<const std::string_view> strings;                      // likewise
  const GltfRule* members = nullptr;                              // of an Object
  std::size_t member_count = 0;
};

// Each is in the order of the enum that it is read into.
inline constexpr std::string_view kMeshoptModes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
inline constexpr std::string_view kMeshoptFilters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
inline constexpr std::string_view kInterpolations[] = {"STEP", "LINEAR", "CUBICSPLINE"};
inline constexpr std::string_view kLightTypes[] = {"point", "spot", "directional"};

// The rule for a whole file.
const GltfRule& gltf_rules();

// Its members for images, samplers, textures and materials.
std::span<const GltfRule> material_rules();

// The words that the tables are written in.
namespace rule {

using Key = std::string_view;
using Kind = GltfRule::Kind;
using Many = GltfRule::Many;

constexpr GltfRule boolean(Key key) {
  return {.key = key, .kind = Kind::Bool};
}

constexpr GltfRule text(Key key, std::span<const std::string_view> allowed = {}) {
  return {.key = key, .kind = Kind::String, .strings = allowed};
}

constexpr GltfRule number(Key key) {
  return {.key = key, .kind = Kind::Number};
}

constexpr GltfRule numbers(Key key, std::size_t length) {
  return {.key = key, .kind = Kind::Number, .many = Many::Array, .length = length};
}

constexpr GltfRule integer(Key key, std::span<const int> allowed = {}) {
  return {.key = key, .kind = Kind::Integer, .integers = allowed};
}

// Small enough that a count times a stride, plus offsets, cannot overflow.
constexpr GltfRule size(Key key) {
  return {.key = key, .kind = Kind::Integer, .most = std::uint64_t{1} << 53};
}

constexpr GltfRule index(Key key, const char* target, Many many = Many::One) {
  return {.key = key, .kind = Kind::Index, .many = many, .target = target};
}

constexpr GltfRule anything(Key key) {
  return {.key = key, .kind = Kind::Any};
}

constexpr GltfRule object(Key key, std::span<const GltfRule> members = {}) {
  return {.key = key, .members = members.data(), .member_count = members.size()};
}

constexpr GltfRule objects(Key key, std::span<const GltfRule> members = {}) {
  return {.key = key, .many = Many::Array, .members = members.data(), .member_count = members.size()};
}

constexpr GltfRule up_to(std::uint64_t most, GltfRule rule) {
  rule.most = most;
  return rule;
}

constexpr GltfRule many(GltfRule rule, Many how) {
  rule.many = how;
  return rule;
}

constexpr GltfRule required(GltfRule rule) {
  rule.required = true;
  return rule;
}

}  // namespace rule

}  // namespace kiln::baker
