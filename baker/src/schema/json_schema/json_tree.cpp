#include "schema/json_schema/json_tree.hpp"

#include <utility>

#include "kiln/baker/json_writer.hpp"

namespace kiln::baker {

JsonTree::JsonTree(Kind kind, std::string scalar) : kind_(kind), scalar_(std::move(scalar)) {}

JsonTree::JsonTree(std::string_view text) : kind_(Kind::Scalar) {
  JsonWriter(scalar_).string(text);
}

JsonTree JsonTree::object(std::initializer_list<Entry> entries) {
  JsonTree tree(Kind::Object, "");
  for (const Entry& entry : entries) tree.set(entry.key, entry.value);
  return tree;
}

JsonTree JsonTree::array(std::initializer_list<JsonTree> elements) {
  JsonTree tree(Kind::Array, "");
  for (const JsonTree& element : elements) tree.add(element);
  return tree;
}

JsonTree JsonTree::literal(std::string json) {
  return {Kind::Scalar, std::move(json)};
}

JsonTree& JsonTree::set(std::string_view key, JsonTree value) {
  keys_.emplace_back(key);
  return add(std::move(value));
}

JsonTree& JsonTree::add(JsonTree element) {
  values_.push_back(std::move(element));
  return *this;
}

std::string JsonTree::to_text() const {
  std::string text;
  write(text, 0);
  return text + "\n";
}

std::string JsonTree::label(std::size_t index) const {
  std::string text;
  if (kind_ == Kind::Object) JsonWriter(text).key(keys_[index]);
  return text;
}

std::string JsonTree::on_one_line() const {
  if (kind_ == Kind::Scalar) return scalar_;
  std::string line(1, kind_ == Kind::Object ? '{' : '[');
  for (std::size_t index = 0; index < values_.size(); ++index) {
    line.append(index == 0 ? "" : ", ").append(label(index)).append(values_[index].on_one_line());
  }
  line += kind_ == Kind::Object ? '}' : ']';
  return line;
}

void JsonTree::write(std::string& out, std::size_t indent) const {
  constexpr std::size_t kColumns = 120;
  const std::string line = on_one_line();
  const std::size_t column = out.size() - (out.rfind('\n') + 1);
  if (values_.empty() || column + line.size() < kColumns) {
    out += line;
    return;
  }
  out += line.front();
  for (std::size_t index = 0; index < values_.size(); ++index) {
    out.append(index == 0 ? "\n" : ",\n").append(indent + 2, ' ').append(label(index));
    values_[index].write(out, indent + 2);
  }
  out.append("\n").append(indent, ' ') += line.back();
}

}  // namespace kiln::baker
