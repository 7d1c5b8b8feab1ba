// A parsed JSON document in eight bytes a value. Values lie in file order, each container before its content and each
// key before its value. Text stays in the source, except for strings with escapes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "source/source_text.hpp"

namespace kiln::baker {

inline constexpr std::size_t json_nesting_limit = 256;

enum class JsonKind { Null, Bool, Number, String, Array, Object };

class JsonNode {
 public:
  static constexpr std::size_t largest_extent = (std::size_t{1} << 28) - 1;

  // The extent is the count of nodes inside a container, the size of a scalar's text, or a decoded string's index.
  JsonNode(JsonKind kind, std::size_t offset, std::size_t extent, bool decoded = false)
      : offset_(static_cast<std::uint32_t>(offset)),
        bits_(static_cast<std::uint32_t>(extent << 4 | (decoded ? 8U : 0U) | static_cast<std::size_t>(kind))) {}

  JsonKind kind() const { return static_cast<JsonKind>(bits_ & 7); }
  bool is_container() const { return (bits_ & 4) != 0; }
  bool is_decoded() const { return (bits_ & 8) != 0; }
  std::uint32_t offset() const { return offset_; }
  std::uint32_t extent() const { return bits_ >> 4; }

  // The node after this one and all that it contains.
  const JsonNode* next() const { return this + 1 + (is_container() ? extent() : 0); }

 private:
  std::uint32_t offset_;
  std::uint32_t bits_;
};

struct JsonTape {
  explicit JsonTape(SourceText text) : source(std::move(text)), characters(source.text().data()) {}

  std::string_view text_of(const JsonNode& node) const {
    if (node.is_container()) return {};
    if (node.is_decoded()) [[unlikely]] {
      const std::size_t begin = decoded_bounds[node.extent()];
      return {decoded.data() + begin, decoded_bounds[node.extent() + 1] - begin};
    }
    return {characters + node.offset() + (node.kind() == JsonKind::String ? 1 : 0), node.extent()};
  }

  SourceText source;
  const char* characters;
  std::vector<JsonNode> nodes;
  std::string decoded;  // the strings that had escapes, end to end
  std::vector<std::uint32_t> decoded_bounds;
};

// Two keys of one object that are equal, by their positions in the tape.
struct RepeatedKey {
  std::uint32_t first;
  std::uint32_t repeat;
};

enum class TapeResult { Built, BadSyntax, TooLarge };

// Fills `tape` from strict JSON. `text` is the source, or a copy with its comments blanked, and is padded like it.
TapeResult build_tape(std::string_view text, JsonTape& tape, std::vector<RepeatedKey>& repeated);

// Adds the repeated keys of `object`, in time proportional to their count.
void find_repeated_keys(const JsonTape& tape, const JsonNode& object, std::size_t key_count,
                        std::vector<RepeatedKey>& repeated);

}  // namespace kiln::baker
