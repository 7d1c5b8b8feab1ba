// A JSON value that is put together in memory, and then written for people to read.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::baker {

// An object keeps its keys in the order in which they were set.
class JsonTree {
 public:
  struct Entry;

  JsonTree(std::string_view text);
  JsonTree(const std::string& text) : JsonTree(std::string_view(text)) {}
  JsonTree(const char* text) : JsonTree(std::string_view(text)) {}
  JsonTree(bool flag) : JsonTree(Kind::Scalar, flag ? "true" : "false") {}
  JsonTree(int number) : JsonTree(Kind::Scalar, std::to_string(number)) {}

  static JsonTree object(std::initializer_list<Entry> entries);
  static JsonTree array(std::initializer_list<JsonTree> elements);

  // A number or null, spelled as JSON already.
  static JsonTree literal(std::string json);

  // For an object, which must not have the key yet.
  JsonTree& set(std::string_view key, JsonTree value);

  // For an array.
  JsonTree& add(JsonTree element);

  bool empty() const { return values_.empty(); }

  // Indented, with whatever fits on one line kept there. Ends in a newline.
  std::string to_text() const;

 private:
  enum class Kind { Scalar, Array, Object };

  JsonTree(Kind kind, std::string scalar);

  std::string label(std::size_t index) const;
  std::string on_one_line() const;
  void write(std::string& out, std::size_t indent) const;

  Kind kind_;
  std::string scalar_;
  std::vector<std::string> keys_;  // one for each of an object's values
  std::vector<JsonTree> values_;
};

struct JsonTree::Entry {
  std::string_view key;
  JsonTree value;
};

}  // namespace kiln::baker
