#include "schema/parse/tokens.hpp"

#include <algorithm>

namespace kiln::baker {
namespace {

// Letters outside ASCII count, so that a message can show the whole name that holds one.
bool continues_schema_word(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.' ||
         c == '+' || c == '-' || static_cast<unsigned char>(c) >= 0x80;
}

Token string_token(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') end += rest[end] == '\\' ? 2 : 1;
  if (end < rest.size() && rest[end] == rest[0]) return {TokenKind::String, rest.substr(0, end + 1)};
  return {TokenKind::Unclosed, rest.substr(0, end)};
}

Token first_token(std::string_view rest) {
  if (rest[0] == '"' || rest[0] == '\'') return string_token(rest);
  if (rest.starts_with("/*")) return {TokenKind::Unclosed, rest};
  const std::size_t length = std::ranges::find_if_not(rest, continues_schema_word) - rest.begin();
  return length == 0 ? Token{TokenKind::Symbol, rest.substr(0, 1)} : Token{TokenKind::Word, rest.substr(0, length)};
}

}  // namespace

TokenList tokenize(std::string_view text, std::uint32_t start) {
  TokenList list;
  bool line_has_code = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const auto place = static_cast<std::uint32_t>(start + at);
    if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r' || rest[0] == '\n') {
      line_has_code = line_has_code && rest[0] != '\n';
      ++at;
    } else if (rest.starts_with("//")) {
      const std::string_view comment = rest.substr(0, rest.find_first_of("\r\n"));
      if (line_has_code && comment.starts_with("///"))
        list.trailing_docs.push_back({TokenKind::Symbol, comment, place});
      at += comment.size();
    } else if (const std::size_t end = rest.starts_with("/*") ? rest.find("*/", 2) : std::string_view::npos;
               end != std::string_view::npos) {
      at += end + 2;
    } else {
      list.tokens.push_back(first_token(rest));
      list.tokens.back().place = place;
      line_has_code = true;
      at += list.tokens.back().text.size();
    }
  }
  return list;
}

}  // namespace kiln::baker
