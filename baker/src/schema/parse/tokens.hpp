// Cuts a schema into tokens. FlatBuffers' parser keeps no places, so they are found this way.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace kiln::baker {

enum class TokenKind {
  Word,  // a name with its dots, or a number
  String,
  Symbol,
  Unclosed,  // a string or comment with no end
};

struct Token {
  TokenKind kind = TokenKind::Symbol;
  std::string_view text;  // as written
  std::uint32_t place = 0;

  std::uint32_t end() const { return place + static_cast<std::uint32_t>(text.size()); }
};

using Tokens = std::span<const Token>;

struct TokenList {
  std::vector<Token> tokens;
  std::vector<Token> trailing_docs;  // "///" comments that follow code on their line
};

// `start` is the place of the text's first byte.
TokenList tokenize(std::string_view text, std::uint32_t start);

}  // namespace kiln::baker
