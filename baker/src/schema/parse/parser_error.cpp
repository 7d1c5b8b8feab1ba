#include "schema/parse/parser_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

// The other messages are about what the parser has just read.
bool is_about_next_token(std::string_view message) {
  constexpr std::string_view kStarts[] = {"expecting",       "illegal",        "invalid number", "unknown escape",
                                          "escape code",     "field name can", "Cannot assign",  "unknown enum",
                                          "length of fixed", "attribute name", "user define"};
  return message.find("does not fit") == std::string_view::npos &&
         std::ranges::any_of(kStarts, [&](std::string_view start) { return message.starts_with(start); });
}

constexpr std::pair<std::string_view, std::string_view> kHints[] = {
    {"is not part of enum", "; give the field a default with \"=\", or the enum a value 0"},
    {"size 0 struct", "; a tag is an empty table with (component)"},
    {"shared can only", "; to share a component, put (shared) on its table"},
    {"illegal character: ", "; names are made of ASCII letters, digits and \"_\""},
    {"type referenced but not defined", "; declare it before its use, or give its full name"},
};

std::string reworded(std::string_view message, const Token& next) {
  constexpr std::string_view kExpecting = "expecting: ";
  if (message.starts_with(kExpecting)) {
    const std::string_view wanted = message.substr(kExpecting.size(), message.find(" instead") - kExpecting.size());
    const std::string what = wanted.size() == 1              ? in_quotes(wanted)
                             : wanted == "identifier"        ? "a name"
                             : wanted.starts_with("integer") ? "a whole number"
                                                             : "a string";
    return fmt::format("expected {}, not {}", what, in_quotes(next.text));
  }
  std::string text(message.substr(0, std::min(message.find(", originally at"), message.find(";\n"))));
  std::ranges::replace_if(
      text, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  if (text.ends_with('.')) text.pop_back();
  for (const auto& [cause, hint] : kHints) {
    if (message.find(cause) != std::string_view::npos) text += hint;
  }
  return text;
}

bool covers(Tokens tokens, std::uint32_t place) {
  return tokens.front().place <= place && place < tokens.back().end();
}

// The last token before `place` that the parser can see.
const Token* token_before(std::uint32_t place, const SchemaText& text) {
  for (std::size_t file = text.file_at(place) + 1; file-- > 0;) {
    const Tokens tokens = text.tokens(file);
    for (auto at = std::ranges::lower_bound(tokens, place, {}, &Token::place); at != tokens.begin();) {
      if (text.joined()[(--at)->place] != ' ') return &*at;
    }
  }
  return text.tokens(0).data();
}

// An undefined type is noticed only at the very end, so its use has to be looked for.
const Token* use_of_undefined_type(std::string_view message, const Outline& outline, const SchemaText& text) {
  if (!message.starts_with("type referenced but not defined")) return nullptr;
  std::string_view name = message.substr(message.find(": ") + 2);
  name = name.substr(0, name.find(','));
  for (const DeclarationOutline& declaration : outline.declarations) {
    for (const Token& token : declaration.all.subspan(2)) {
      if (token.text == name && text.joined()[token.place] != ' ') return &token;
    }
  }
  return nullptr;
}

}  // namespace

bool report_parser_error(std::string_view error, std::uint32_t cursor, Outline& outline, SchemaText& text) {
  constexpr std::string_view kLabel = "error: ";
  const std::string_view message = error.substr(error.find(kLabel) + kLabel.size());
  const Token* next = token_before(cursor, text);
  // Between two files, the parser's next token is in neither.
  const bool next_is_real = cursor <= next->end();
  const bool about_next = is_about_next_token(message);
  const Token* culprit = use_of_undefined_type(message, outline, text);
  const bool exact = culprit != nullptr || about_next;
  if (culprit == nullptr) culprit = about_next || !next_is_real ? next : token_before(next->place, text);

  const auto declaration = std::ranges::find_if(
      outline.declarations, [&](const DeclarationOutline& each) { return covers(each.all, culprit->place); });
  if (declaration == outline.declarations.end()) {
    text.error(culprit->place, reworded(message, *next));
    return false;
  }
  const auto field = std::ranges::find_if(declaration->fields, [&](const FieldOutline& each) {
    // A last field that lacks its semicolon is noticed at the brace.
    return covers(each.all, culprit->place) ||
           (about_next && &each.all.back() + 1 == culprit && each.all.back().text != ";");
  });
  if (field == declaration->fields.end()) {
    if (!declaration->damaged) text.error((exact ? *culprit : declaration->name).place, reworded(message, *next));
    return false;
  }
  text.error((exact ? *culprit : field->all[0]).place, reworded(message, *next));
  text.blank(field->all);
  declaration->damaged = true;
  return true;
}

}  // namespace kiln::baker
