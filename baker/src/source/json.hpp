// JSON as people type it, comments and trailing commas included. Every value knows where it stands in its file, and
// numbers keep their spelling.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "source/diagnostics.hpp"
#include "source/json_tape.hpp"
#include "source/limits.hpp"
#include "source/source_text.hpp"
#include "source/text_words.hpp"

namespace kiln::baker {

// "a number", "an object": for messages.
std::string_view describe(JsonKind kind);

struct JsonMember;
template <class Item>
class JsonRange;

// A cheap handle, valid while its document lives. Moving the document does no harm.
class JsonValue {
 public:
  JsonValue() = default;  // only to be assigned to
  JsonValue(const JsonTape* tape, const JsonNode* node) : tape_(tape), node_(node) {}

  JsonKind kind() const { return node_->kind(); }

  // A string's content with its escapes decoded, or any other scalar as it is written. Empty for a container.
  std::string_view text() const { return tape_->text_of(*node_); }

  JsonRange<JsonValue> elements() const;                      // empty unless this is an array
  JsonRange<JsonMember> members() const;                      // in file order; empty unless this is an object
  std::optional<JsonValue> find(std::string_view key) const;  // a linear search

  // Of a repeated key, the last value, which is the one that counts in a model. It searches the whole object.
  std::optional<JsonValue> find_last(std::string_view key) const;

  // The same as members(), for taking in any order. A large object's are listed without walking through it.
  BulkArray<JsonMember> list_members() const;

  // The last value inside it, at any depth; itself if there is none.
  JsonValue last() const { return {tape_, node_->next() - 1}; }

  // Among the document's values, keys included. Unlike the offset, comments and white space do not change it.
  std::uint32_t number() const { return static_cast<std::uint32_t>(node_ - tape_->nodes.data()); }

  // For a loop that skips through a large document. The second reads the node.
  void prefetch_node() const { __builtin_prefetch(node_); }
  void prefetch_text() const { __builtin_prefetch(tape_->characters + node_->offset()); }

  std::uint32_t offset() const { return node_->offset(); }
  const SourceText& source() const { return tape_->source; }
  Location location() const { return source().locate(offset()); }

 private:
  const JsonTape* tape_ = nullptr;
  const JsonNode* node_ = nullptr;
};

struct JsonMember {
  JsonValue key;
  JsonValue value;
};

// The elements of an array or the members of an object.
template <class Item>
class JsonRange {
 public:
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Item;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Item;

    Iterator() = default;
    Iterator(const JsonTape* tape, const JsonNode* node) : tape_(tape), node_(node) {}

    Item operator*() const {
      if constexpr (kHasKeys) {
        return {{tape_, node_}, {tape_, node_ + 1}};
      } else {
        return {tape_, node_};
      }
    }
    Iterator& operator++() {
      node_ = (kHasKeys ? node_ + 1 : node_)->next();
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
    bool operator==(const Iterator& other) const { return node_ == other.node_; }

   private:
    static constexpr bool kHasKeys = std::is_same_v<Item, JsonMember>;

    const JsonTape* tape_ = nullptr;
    const JsonNode* node_ = nullptr;
  };

  JsonRange() = default;
  JsonRange(const JsonTape* tape, const JsonNode* container)
      : begin_(tape, container + 1), end_(tape, container->next()) {}

  Iterator begin() const { return begin_; }
  Iterator end() const { return end_; }
  bool empty() const { return begin_ == end_; }

  // Counts them.
  std::size_t size() const { return static_cast<std::size_t>(std::distance(begin_, end_)); }

 private:
  Iterator begin_;
  Iterator end_;
};

inline JsonRange<JsonValue> JsonValue::elements() const {
  return kind() == JsonKind::Array ? JsonRange<JsonValue>(tape_, node_) : JsonRange<JsonValue>();
}

inline JsonRange<JsonMember> JsonValue::members() const {
  return kind() == JsonKind::Object ? JsonRange<JsonMember>(tape_, node_) : JsonRange<JsonMember>();
}

[[gnu::always_inline]] inline std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  for (const JsonMember member : members()) {
    if (same_text(member.key.text(), key)) return member.value;
  }
  return std::nullopt;
}

// On one line, with keys sorted and numbers as written.
std::string to_compact_json(JsonValue value);

// Sorted by key.
std::vector<JsonMember> sorted_members(JsonValue object);

// Copies are cheap and share the values. Safe to read from several threads.
class JsonDocument {
 public:
  // Nothing for a syntax error. A repeated key is reported, but the document is still returned.
  static std::optional<JsonDocument> parse(SourceText source, Diagnostics& diagnostics,
                                           const Limits& limits = kDefaultLimits);

  JsonValue root() const { return {tape_.get(), tape_->nodes.data()}; }

  // Of the value with that number; of the file as a whole if there is none.
  Location locate(std::uint32_t number) const;

 private:
  explicit JsonDocument(std::shared_ptr<const JsonTape> tape) : tape_(std::move(tape)) {}

  std::shared_ptr<const JsonTape> tape_;
};

}  // namespace kiln::baker
