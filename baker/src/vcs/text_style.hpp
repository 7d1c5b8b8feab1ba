// How a text file was saved, so that it can be written back that way.
#pragma once

#include <string>
#include <string_view>

#include "source/source_text.hpp"

namespace kiln::baker::vcs {

struct TextStyle {
  Encoding encoding = Encoding::Utf8;
  bool has_byte_order_mark = false;
  std::string_view line_end = "\n";  // the most frequent one
};

// `text` is what `bytes` decode to.
TextStyle style_of(std::string_view bytes, std::string_view text);

std::string with_line_feeds(std::string_view text);

// From UTF-8 with line feeds.
std::string encode(std::string text, const TextStyle& style);

// Leaves the line ends as they are.
std::string encode_characters(std::string text, const TextStyle& style);

}  // namespace kiln::baker::vcs
