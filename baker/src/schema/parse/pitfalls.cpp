#include "schema/parse/pitfalls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kScalars[] = {"bool",   "byte",  "ubyte",  "short",  "ushort", "int",     "uint",
                                         "long",   "ulong", "float",  "double", "int8",   "uint8",   "int16",
                                         "uint16", "int32", "uint32", "int64",  "uint64", "float32", "float64"};

bool is_scalar_name(std::string_view name) {
  return std::ranges::find(kScalars, name) != std::end(kScalars);
}

bool is_int32(std::string_view text) {
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size();
}

// A field's type, taken apart: `T`, `[T]` or `[T:3]`.
struct TypeParts {
  const Token* element = nullptr;  // null for any other form
  bool vector = false;
  bool array = false;
};

TypeParts parts_of(Tokens type) {
  if (type.size() == 1 && type[0].kind == TokenKind::Word) return {.element = type.data()};
  if (type.size() < 3 || type[0].text != "[" || type[1].kind != TokenKind::Word) return {};
  return {.element = &type[1], .vector = type[2].text != ":", .array = type[2].text == ":"};
}

// Each check gives true if it found nothing.
class PitfallFinder {
 public:
  PitfallFinder(Outline& outline, std::span<const std::string_view> known_attributes, SchemaText& text)
      : outline_(outline), text_(text), attributes_(known_attributes.begin(), known_attributes.end()) {
    attributes_.insert(attributes_.end(), outline.declared_attributes.begin(), outline.declared_attributes.end());
    std::ranges::sort(attributes_);
    types_.assign(std::begin(kScalars), std::end(kScalars));
    types_.emplace_back("string");
    for (const auto& [name, index] : outline.by_name) {
      types_.push_back(name);
      by_short_name_.emplace(short_name(name), name);
    }
    for (const auto& [name, full_name] : by_short_name_) {
      if (name != full_name) types_.push_back(name);
    }
  }

  void check(DeclarationOutline& declaration) {
    const auto hide_unless = [&](bool fine, Tokens part) {
      if (fine) return;
      text_.blank(part);
      declaration.damaged = true;
    };
    const bool lacks_type = declaration.keyword == "enum" && declaration.head.empty();
    if (lacks_type) {
      report(declaration.name, "an enum needs an underlying type; write: enum {} : ubyte {{ ... }}",
             declaration.name.text);
      hidden_.insert(&declaration);
    }
    hide_unless(!lacks_type, declaration.all);
    hide_unless(check_attributes(declaration.attributes), declaration.attributes);
    for (const FieldOutline& field : declaration.fields) {
      const bool type_is_fine = check_field(declaration, field);
      hide_unless(check_attributes(field.attributes) && type_is_fine, field.all);
    }
  }

 private:
  template <class... Args>
  bool report(const Token& token, fmt::format_string<Args...> format, Args&&... args) {
    text_.error(token.place, fmt::format(format, std::forward<Args>(args)...));
    return false;
  }

  bool check_attributes(Tokens list) {
    bool fine = true;
    std::set<std::string_view> seen;
    for (const Tokens attribute : split_attributes(list)) {
      const Token& name = attribute[0];
      if (!seen.insert(name.text).second) fine = report(name, "({}) is given twice", name.text);
      if (name.kind != TokenKind::String && !check_attribute(name, attribute.subspan(1))) fine = false;
    }
    return fine;
  }

  bool check_attribute(const Token& name, Tokens rest) {
    if (!std::ranges::binary_search(attributes_, name.text)) {
      return report(name, "there is no attribute {}{}", in_quotes(name.text), text_.suggest(name.text, attributes_));
    }
    if (rest.empty()) return true;
    if (rest[0].text != ":") return report(rest[0], "expected \":\" or \",\" after {}", in_quotes(name.text));
    const Tokens value = rest.subspan(1);
    if (value.empty()) return report(rest[0], "expected a value after \"{}:\"", name.text);
    if (value[0].kind == TokenKind::String || (value.size() == 1 && is_int32(value[0].text))) return true;
    return report(value[0], "an attribute's value needs quotes unless it is a small whole number; write ({}: {})",
                  name.text, in_quotes(spelled(value)));
  }

  bool check_field(const DeclarationOutline& owner, const FieldOutline& field) {
    const Tokens all = field.all;
    if (all.size() > 2 && all[0].kind == TokenKind::Word && all[1].kind == TokenKind::Word) {
      return report(all[0], "a field's name comes before its type; write {}: {}", all[1].text, all[0].text);
    }
    if (field.type.size() > 1 && field.type[0].kind == TokenKind::Word && field.type[1].text == "[") {
      return report(field.type[0], "the brackets go around the type; write [{0}], or [{0}:4] for a fixed array",
                    field.type[0].text);
    }
    const TypeParts type = parts_of(field.type);
    if (type.element == nullptr) return true;
    const bool built_in = is_scalar_name(type.element->text) || type.element->text == "string";
    const DeclarationOutline* target = built_in ? nullptr : outline_.resolve(owner.scope, type.element->text);
    if (!built_in && target == nullptr) return report_unknown_type(*type.element);
    if (hidden_.contains(target)) return false;
    return check_type(owner, field, type, target) && check_constant(owner, field, type, target);
  }

  bool report_unknown_type(const Token& type) {
    // A type from another namespace is the likelier meaning than one with a similar name.
    const auto elsewhere = by_short_name_.find(short_name(type.text));
    return report(type, "there is no type {}{}", in_quotes(type.text),
                  elsewhere == by_short_name_.end() ? text_.suggest(type.text, types_)
                                                    : fmt::format("; did you mean {}?", in_quotes(elsewhere->second)));
  }

  bool check_type(const DeclarationOutline& owner, const FieldOutline& field, const TypeParts& type,
                  const DeclarationOutline* target) {
    const std::string_view kind = target == nullptr ? type.element->text : target->keyword;
    const bool in_struct = owner.keyword == "struct";
    if (in_struct && kind == "string") {
      return report(*type.element, "a struct cannot hold a string; use kiln.Name, or move the field to a table");
    }
    if (in_struct && (type.vector || kind == "table" || kind == "union")) {
      return report(field.type[0], "a struct has a fixed size, so it cannot hold a {}; use {}",
                    type.vector ? "vector" : kind,
                    type.vector ? fmt::format("a fixed array: [{}:4]", type.element->text) : "a struct");
    }
    if (!in_struct && type.array) {
      return report(field.type[0],
                    "only a struct can hold a fixed array; declare one, as in: struct Items {{ items: {}; }}",
                    spelled(field.type));
    }
    if (target == &owner && in_struct) return report(*type.element, "a struct cannot hold itself");
    if (target != nullptr && target->name.place > owner.name.place &&
        (in_struct || kind == "enum" || kind == "union")) {
      return report(*type.element, "{} must be declared before it is used here; move it up, or include its file",
                    target->name.text);
    }
    return true;
  }

  bool check_constant(const DeclarationOutline& owner, const FieldOutline& field, const TypeParts& type,
                      const DeclarationOutline* target) {
    if (field.constant.empty()) return true;
    const Token& first = field.constant[0];
    if (type.vector)
      return spelled(field.constant) == "[]" || report(first, "a vector starts empty, and takes no default");
    const std::string_view kind = target == nullptr ? "" : target->keyword;
    if (kind == "table" || kind == "union") return report(first, "a {} takes no default", kind);
    if (kind != "struct" && owner.keyword != "struct") return true;
    return report(first, "FlatBuffers takes \"=\" only for a table's numbers, enums and strings; write (default: {})",
                  first.kind == TokenKind::String ? spelled(field.constant) : in_quotes(spelled(field.constant)));
  }

  const Outline& outline_;
  SchemaText& text_;
  std::vector<std::string_view> attributes_;  // sorted
  std::vector<std::string_view> types_;
  std::map<std::string_view, std::string_view> by_short_name_;
  std::set<const DeclarationOutline*> hidden_;
};

}  // namespace

void report_pitfalls(Outline& outline, std::span<const std::string_view> known_attributes, SchemaText& text) {
  PitfallFinder finder(outline, known_attributes, text);
  for (DeclarationOutline& declaration : outline.declarations) finder.check(declaration);
}

}  // namespace kiln::baker
