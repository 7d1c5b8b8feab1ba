#include "vcs/rewrite/value_walker.hpp"

#include <algorithm>

#include "kiln/baker/spelling.hpp"
#include "schema/name_index.hpp"

namespace kiln::baker::vcs::rewrite {

void ValueWalker::mention(const Mention& mention) {
  if (mention.string.kind() != JsonKind::String || mention.text().empty()) return;
  const std::optional<std::string> text = reword_(mention);
  if (text && *text != mention.text()) edits_.push_back(replace_string(mention.string, *text));
}

void ValueWalker::choice(JsonValue value, std::span<const std::string_view> words) {
  if (value.kind() != JsonKind::String || std::ranges::find(words, value.text()) != words.end()) return;
  if (const auto word = find_respelled(value.text(), words)) mention({Naming::Misspelling, value, words[*word]});
}

std::string_view ValueWalker::respelled(JsonValue name, const NameIndex& index) {
  if (index.find(name.text()) || index.explain(name.text())) return name.text();
  const std::optional<std::size_t> position = find_respelled(name.text(), index.names());
  if (!position) return name.text();
  mention({Naming::Misspelling, name, index.names()[*position]});
  return index.names()[*position];
}

void ValueWalker::components(JsonValue object) {
  for (const auto [key, value] : object.members()) {
    if (key.text().starts_with('$')) continue;
    const ComponentSchema* component =
        schemas_ != nullptr ? schemas_->find_component(respelled(key, schemas_->component_index())) : nullptr;
    component != nullptr ? fields(value, *component->compound) : unknown(value);
  }
}

void ValueWalker::blob(JsonValue root) {
  const std::optional<JsonValue> type = root.find("type");
  std::optional<std::uint32_t> position;
  if (type && schemas_ != nullptr) position = schemas_->blob_index().find(respelled(*type, schemas_->blob_index()));
  if (const std::optional<JsonValue> value = root.find("value"))
    position ? fields(*value, *schemas_->blobs()[*position].compound) : unknown(*value);
}

void ValueWalker::fields(JsonValue value, const Compound& compound) {
  for (const JsonValue element : value.elements()) fields(element, compound);
  for (const auto [name, inner] : value.members()) {
    if (name.text() == "$elements") {
      fields(inner, compound);
    } else if (const std::optional<std::size_t> key = key_named(compound, name.text())) {
      if (compound.key_names[*key] != name.text()) mention({Naming::Misspelling, name, compound.key_names[*key]});
      field(inner, compound.members[compound.keys[*key].member]);
    } else {
      unknown(inner);
    }
  }
}

void ValueWalker::field(JsonValue value, const Member& member) {
  if (member.compound != nullptr) return fields(value, *member.compound);
  if (member.enum_type == nullptr && !is_reference(member.kind)) return;
  for (const JsonValue element : value.elements()) field(element, member);
  if (member.enum_type != nullptr) choice(value, member.enum_type->names);
  if (member.kind == FieldKind::Entity) mention({Naming::Id, value});
  if (member.kind == FieldKind::Link) mention({Naming::Link, value});
  if (member.kind == FieldKind::Asset) mention({Naming::Address, value});
}

void ValueWalker::unknown(JsonValue value) {
  for (const JsonValue element : value.elements()) unknown(element);
  for (const JsonMember member : value.members()) unknown(member.value);
  mention({Naming::Unknown, value});
}

bool ValueWalker::inside_string(JsonValue value, FunctionRef<void(JsonValue, ValueWalker&)> walk) {
  const std::optional<JsonDocument> document = json_in_string(value);
  if (!document) return false;
  ValueWalker inner(schemas_, reword_);
  walk(document->root(), inner);
  if (!inner.edits_.empty()) edits_.push_back(replace_string(value, apply_edits(value.text(), inner.take_edits())));
  return true;
}

std::optional<std::size_t> key_named(const Compound& compound, std::string_view name) {
  const auto exact = std::ranges::find(compound.key_names, name);
  if (exact != compound.key_names.end()) return exact - compound.key_names.begin();
  return find_respelled(name, std::span(compound.key_names).first(compound.present_keys));
}

}  // namespace kiln::baker::vcs::rewrite
