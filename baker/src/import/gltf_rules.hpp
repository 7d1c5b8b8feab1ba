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
  enum class Many : std::uint8_t { One, Array, Map };

  std::string_view key;
  Kind kind = Kind::Object;
  Many many = Many::One;
  bool required = false;
  std::size_t length = 0;                                         // of an array; zero for any
  const char* target = nullptr;                                   // the top-level array that an Index points into
  std::uint64_t most = std::numeric_limits<std::int32_t>::max();  // for an Integer; tinygltf keeps most in an int
  std::span<const int> integers;                                  // those allowed; empty for any
  std::span<const std::string_view> strings;                      // likewise
  const GltfRule* members = nullptr;                              // of an Object, at most 32
  std::size_t member_count = 0;
};

// The rule for a whole file.
const GltfRule& gltf_rules();

}  // namespace kiln::baker
