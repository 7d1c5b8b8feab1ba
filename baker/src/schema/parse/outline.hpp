// Where each declaration, field and attribute stands. It takes any text, and leaves the grammar's details to the
// parser.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schema/parse/schema_text.hpp"
#include "schema/parse/tokens.hpp"
#include "source/limits.hpp"

namespace kiln::baker {

// Any of the parts but `all` may be empty.
struct FieldOutline {
  Tokens all;  // from its name to its semicolon
  Tokens type;
  Tokens constant;    // after "="
  Tokens attributes;  // with their parentheses
};

struct DeclarationOutline {
  std::string_view keyword;  // table, struct, enum or union
  Token name;
  std::string scope;
  Tokens all;
  Tokens head;        // between its name and its attributes
  Tokens attributes;  // with their parentheses
  std::vector<FieldOutline> fields;
  bool damaged = false;  // a part was reported, and hidden from the parser
};

struct Outline {
  std::vector<DeclarationOutline> declarations;             // by place
  std::map<std::string, std::size_t, std::less<>> by_name;  // full names
  std::vector<std::string_view> declared_attributes;

  // Looks in the namespace `scope` and then in those around it, as the parser does.
  const DeclarationOutline* resolve(std::string_view scope, std::string_view typed) const;
};

// Hides includes from the parser, and reports and hides what is no statement at all. Nothing if the text is past a
// limit, or so broken that parsing it would only mislead.
std::optional<Outline> outline_of(SchemaText& text, const Limits& limits);

// The attributes in a list, each starting with its name.
std::vector<Tokens> split_attributes(Tokens list);

// The tokens without the space between them.
std::string spelled(Tokens tokens);

}  // namespace kiln::baker
