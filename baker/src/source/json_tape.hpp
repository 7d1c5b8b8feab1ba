// A parsed JSON document in eight bytes a value. Values lie in file order, each container before its content and each
// key before its value. Text stays in the source, except for strings with escapes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bulk_array.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

enum class JsonKind { Null, Bool, Number, String, Array, Object };

class JsonNode {
 public:
  static constexpr std::size_t kLargestExtent = (std::size_t{1} << 28) - 1;

  // The extent is the count of nodes inside a container, the size of a scalar's text, or a decoded string's index.
  JsonNode(JsonKind kind, std::size_t offset, std::size_t extent, bool decoded = false)
      : offset_(static_cast<std::uint32_t>(offset)),
        bits_(static_cast<std::uint32_t>(extent << 4 | (decoded ? 8U : 0U) | static_cast<std::size_t>(kind))) {}

  JsonKind kind() const { return static_cast<JsonKind>(bits_ & 7); }
  bool is_container() const { return (bits_ & 4) != 0; }
  bool is_decoded() const { return (bits_ & 8) != 0; }
  bool is_in_source() const { return (bits_ & 12) == 0; }
  std::uint32_t offset() const { return offset_; }
  std::uint32_t extent() const { return bits_ >> 4; }

  // The node after this one and all that it contains.
  const JsonNode* next() const { return this + 1 + (is_container() ? extent() : 0); }

 private:
  std::uint32_t offset_;
  std::uint32_t bits_;
};

// Two keys of one object that are equal, by their positions in the tape.
struct RepeatedKey {
  std::uint32_t first;
  std::uint32_t repeat;
};

struct JsonTape {
  JsonTape(SourceText text, std::size_t nesting)
      : source(std::move(text)), nesting_limit(nesting), characters(source.text().data()), size(source.text().size()) {}

  std::string_view text_of(const JsonNode& node) const {
    if (!node.is_in_source()) [[unlikely]]
      return node.is_container() ? std::string_view() : decoded_text(node.extent());
    return {characters + node.offset() + (node.kind() == JsonKind::String ? 1 : 0), node.extent()};
  }

  std::string_view decoded_text(std::size_t index) const;

  // Takes whole values of the same source, none of them a wide object.
  void append(const JsonTape& other);
  void clear();

  SourceText source;
  std::size_t nesting_limit;  // which bounds all recursion over the tape
  const char* characters;
  std::size_t size;
  BulkArray<JsonNode> nodes;
  std::string decoded;  // the strings that had escapes, end to end
  std::vector<std::uint32_t> decoded_ends;
  std::vector<RepeatedKey> repeated;
  std::map<std::size_t, BulkArray<std::uint32_t>> wide_objects;  // the positions of each one's keys, by its own
  BulkArray<std::uint32_t> spare_keys;                           // saves allocating
};

enum class TapeResult { Built, BadSyntax, TooLarge };

// Fills an empty tape from its source.
TapeResult build_tape(JsonTape& tape);

// Both add to `tape.repeated`, in time proportional to the count of keys. They take the position of an object, or those
// of its keys.
void find_repeated_keys(JsonTape& tape, std::size_t object);
void find_repeated_keys(JsonTape& tape, std::span<const std::uint32_t> keys);

}  // namespace kiln::baker
