#include "schema/parse/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "schema/parse/builtin_schemas.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kMaxNameLength = 255;

constexpr std::string_view kKeywords[] = {"table",       "struct",         "enum",           "union",
                                          "namespace",   "include",        "attribute",      "root_type",
                                          "rpc_service", "file_extension", "file_identifier"};

bool is_one_of(const Token& token, std::string_view symbols) {
  return token.kind == TokenKind::Symbol && symbols.find(token.text) != std::string_view::npos;
}

// Removes and gives what comes before the first of the symbols.
Tokens take_until(Tokens& tokens, std::string_view symbols) {
  const auto end = std::ranges::find_if(tokens, [&](const Token& token) { return is_one_of(token, symbols); });
  const Tokens taken(tokens.begin(), end);
  tokens = {end, tokens.end()};
  return taken;
}

// Removes and gives all up to the first of the symbols that is outside `brackets`, and that symbol too.
Tokens take_through(Tokens& tokens, std::string_view symbols, std::string_view brackets) {
  std::size_t count = 0;
  for (int depth = 0; count < tokens.size();) {
    const Token& token = tokens[count++];
    depth += is_one_of(token, brackets.substr(0, 1)) ? 1 : is_one_of(token, brackets.substr(1)) ? -1 : 0;
    if (depth <= 0 && is_one_of(token, symbols)) break;
  }
  const Tokens taken = tokens.first(count);
  tokens = tokens.subspan(count);
  return taken;
}

Tokens take_attributes(Tokens& tokens) {
  return !tokens.empty() && tokens[0].text == "(" ? take_through(tokens, ")", "()") : Tokens();
}

FieldOutline outline_field(Tokens all) {
  FieldOutline field{.all = all};
  if (all.size() < 2 || all[1].text != ":") return field;
  Tokens rest = all.subspan(2);
  field.type = take_until(rest, "=(;");
  if (!rest.empty() && rest[0].text == "=") {
    rest = rest.subspan(1);
    field.constant = take_until(rest, "(;");
  }
  field.attributes = take_attributes(rest);
  return field;
}

class Outliner {
 public:
  Outliner(SchemaText& text, const Limits& limits) : text_(text), limits_(limits) {}

  std::optional<Outline> run() {
    std::uint64_t count = 0;  // of the project's own declarations; Kiln's files come first
    for (std::size_t file = 0; file < text_.file_count(); ++file) {
      scope_.clear();
      Tokens rest = text_.tokens(file);
      if (!is_well_cut(rest)) continue;
      while (!rest.empty()) {
        if (file >= builtin_schemas().size() && ++count > limits_.schema_declarations) {
          fail(rest[0], fmt::format("the schemas are past the limit of {} declarations{}", limits_.schema_declarations,
                                    limits_.advice(&Limits::schema_declarations)));
          return std::nullopt;
        }
        statement(take_through(rest, ";}", "{}"));
      }
    }
    if (failed_) return std::nullopt;
    return std::move(outline_);
  }

 private:
  void fail(const Token& token, std::string message) {
    text_.error(token.place, std::move(message));
    failed_ = true;
  }

  bool is_well_cut(Tokens tokens) {
    const auto bad = std::ranges::find_if(tokens, [](const Token& token) {
      return token.kind == TokenKind::Unclosed || (token.kind == TokenKind::Word && token.text.size() > kMaxNameLength);
    });
    if (bad == tokens.end()) return true;
    fail(*bad, bad->kind == TokenKind::Word
                   ? fmt::format("this is past the limit of {} characters", kMaxNameLength)
                   : fmt::format("this {} is never closed", bad->text[0] == '/' ? "comment" : "string"));
    return false;
  }

  void statement(Tokens all) {
    const std::string_view keyword = all[0].text;
    if (keyword == ";") {
      text_.blank(all);  // as C++ has it after a brace
    } else if (keyword == "table" || keyword == "struct" || keyword == "enum" || keyword == "union") {
      declaration(all);
    } else if (std::ranges::find(kKeywords, keyword) == std::end(kKeywords)) {
      unknown_statement(all);
    } else if (keyword != "rpc_service") {
      directive(all);
    }
  }

  void unknown_statement(Tokens all) {
    const std::string_view word = all[0].text;
    const bool is_kind = (word == "component" || word == "blob") && all.size() > 1;
    fail(all[0], fmt::format("expected a table, struct or enum, not {}{}", in_quotes(word),
                             is_kind ? fmt::format("; write: table {} ({}) {{ ... }}", all[1].text, word)
                                     : text_.suggest(word, kKeywords)));
  }

  // A keyword, one word or string, and a semicolon.
  void directive(Tokens all) {
    const std::string_view keyword = all[0].text;
    if (keyword == "namespace" && all.size() == 2 && all[1].text == ";") {
      scope_.clear();
    } else if (all.size() < 2 || all[1].kind == TokenKind::Symbol) {
      fail(all[0], fmt::format("expected a name after {}", in_quotes(keyword)));
    } else if (all.size() != 3 || all[2].text != ";") {
      fail(all[1], fmt::format("expected \";\" after {}", all[1].text));
    } else if (keyword == "namespace") {
      scope_ = all[1].text;
    } else if (keyword == "attribute") {
      const std::string_view name = all[1].text;
      outline_.declared_attributes.push_back(all[1].kind == TokenKind::String ? name.substr(1, name.size() - 2) : name);
    } else if (keyword == "include") {
      if (all[1].kind != TokenKind::String) fail(all[1], fmt::format("write: include {};", in_quotes(all[1].text)));
      text_.blank(all);
    }
  }

  void declaration(Tokens all) {
    if (all.size() < 2 || all[1].kind != TokenKind::Word) {
      return fail(all[0], fmt::format("expected a name after {}", in_quotes(all[0].text)));
    }
    DeclarationOutline found{.keyword = all[0].text, .name = all[1], .scope = scope_, .all = all};
    Tokens rest = all.subspan(2);
    found.head = take_until(rest, "({");
    found.attributes = take_attributes(rest);
    if (rest.empty() || rest[0].text != "{") {
      return fail(all[1],
                  fmt::format("expected {0}'s body, as in: {1} {0} (attributes) {{ ... }}", all[1].text, all[0].text));
    }
    if (std::ranges::count(rest, "{", &Token::text) != std::ranges::count(rest, "}", &Token::text)) {
      return fail(rest[0], "this \"{\" is never closed");
    }
    outline_body(found, rest.subspan(1, rest.size() - 2));
    outline_.by_name.emplace(qualified(scope_, found.name.text), outline_.declarations.size());
    outline_.declarations.push_back(std::move(found));
  }

  void outline_body(DeclarationOutline& declaration, Tokens body) {
    if (declaration.keyword == "enum" || declaration.keyword == "union") {
      if (std::cmp_less_equal(std::ranges::count(body, ",", &Token::text), kMaxEnumValues)) return;
      return fail(declaration.name,
                  fmt::format("{} is past the limit of {} values", declaration.name.text, kMaxEnumValues));
    }
    while (!body.empty()) declaration.fields.push_back(outline_field(take_through(body, ";", "{}")));
    if (declaration.fields.size() > kMaxFields) {
      fail(declaration.name, fmt::format("{} is past the limit of {} fields", declaration.name.text, kMaxFields));
    }
  }

  SchemaText& text_;
  const Limits& limits_;
  Outline outline_;
  std::string scope_;
  bool failed_ = false;
};

}  // namespace

const DeclarationOutline* Outline::resolve(std::string_view scope, std::string_view typed) const {
  for (;; scope = scope_of(scope)) {
    if (const auto found = by_name.find(qualified(scope, typed)); found != by_name.end()) {
      return &declarations[found->second];
    }
    if (scope.empty()) return nullptr;
  }
}

std::optional<Outline> outline_of(SchemaText& text, const Limits& limits) {
  return Outliner(text, limits).run();
}

std::vector<Tokens> split_attributes(Tokens list) {
  std::vector<Tokens> attributes;
  if (list.size() < 2 || list.back().text != ")") return attributes;
  for (Tokens rest = list.subspan(1, list.size() - 2); !rest.empty();) {
    Tokens attribute = take_through(rest, ",", "[]");
    if (attribute.size() > 1 && attribute.back().text == ",") attribute = attribute.first(attribute.size() - 1);
    attributes.push_back(attribute);
  }
  return attributes;
}

std::string spelled(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) text.append(token.text).append(token.text == "," ? " " : "");
  return text;
}

}  // namespace kiln::baker
