#include "source/json_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "kiln/baker/spelling.hpp"
#include "source/json_number.hpp"
#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

// Unwinds the reader from the first error.
struct SyntaxError {
  std::size_t offset = 0;
  std::string message;
  std::size_t note_offset = 0;
  std::string note;
  bool is_nesting = false;
};

bool is_word_character(char c) {
  return is_digit(c) || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || c == '_' || c == '$' || c == '.' ||
         c == '+' || c == '-';
}

bool is_line_end(char c) {
  return c == '\n' || c == '\r';
}

// Why `word`, which stands where a value should, is not one.
std::string explain_word(std::string_view word) {
  const std::string quoted = in_quotes(word);
  const std::string folded = fold(word);
  const std::string_view magnitude = std::string_view(folded).substr(word[0] == '-' || word[0] == '+' ? 1 : 0);
  if (folded == "true" || folded == "false" || folded == "null") {
    return fmt::format("{} must be in lower case: {}", quoted, folded);
  }
  if (folded == "none" || folded == "nil" || folded == "undefined") return quoted + " is not JSON; write null";
  if (magnitude == "nan" || magnitude == "inf" || magnitude == "infinity") {
    return quoted + " is not allowed: a number must be finite";
  }
  if (magnitude.empty() || (!is_digit(magnitude[0]) && magnitude[0] != '.')) {
    return fmt::format("expected a value, but found {}; a string needs double quotes", quoted);
  }
  if (word[0] == '+') return quoted + " is not a valid number: leave out the plus sign";
  if (magnitude.starts_with("0x")) return quoted + " is not a valid number: write it in decimal";
  if (magnitude[0] == '0' && magnitude.size() > 1 && is_digit(magnitude[1])) {
    return quoted + " is not a valid number: leave out the leading zero";
  }
  if (magnitude[0] == '.' || magnitude.ends_with('.')) {
    return quoted + " is not a valid number: a decimal point needs a digit on each side";
  }
  return quoted + " is not a valid number";
}

// Reads by recursive descent, which the nesting limit bounds. The padding makes it safe to look a little ahead.
class SyntaxReader {
 public:
  SyntaxReader(std::string_view text, const Limits& limits)
      : limits_(limits), text_(text.data(), text.size() + SourceText::kPadding), size_(text.size()) {}

  void read_document() {
    skip_space();
    if (at_end()) throw SyntaxError{0, "the file is empty; expected JSON"};
    read_value();
    const std::size_t end = at_;
    skip_space();
    if (!at_end()) {
      reject_foreign_syntax();
      throw SyntaxError{at_, fmt::format("unexpected {} after the end of the JSON value", found()), end - 1,
                        "the value ends here"};
    }
  }

 private:
  bool at_end() const { return at_ >= size_; }
  char peek(std::size_t ahead = 0) const { return text_[at_ + ahead]; }
  std::string_view rest() const { return text_.substr(at_, size_ - at_); }

  std::string_view word() const {
    std::size_t size = 0;
    while (is_word_character(peek(size))) ++size;
    return rest().substr(0, size);
  }

  std::string found() const {
    if (peek() == '"') return "string";
    if (!word().empty()) return in_quotes(word());
    const Character character = first_character(rest());
    if (character.code > ' ' && character.code < 0x7F) return fmt::format("'{}'", peek());
    return fmt::format("character U+{:04X}", static_cast<std::uint32_t>(character.code));
  }

  void skip_space() {
    if (at_ != space_end_) token_end_ = at_;
    skip_comments();
    space_end_ = at_;
  }

  void skip_comments() {
    while (true) {
      while (peek() == ' ' || peek() == '\t' || is_line_end(peek())) ++at_;
      if (peek() != '/') return;
      if (peek(1) == '/') {
        at_ += std::min(rest().find_first_of("\r\n"), rest().size());
      } else if (peek(1) == '*') {
        const std::size_t close = rest().find("*/", 2);
        if (close == std::string_view::npos) throw SyntaxError{at_, "the comment is never closed with */"};
        at_ += close + 2;
      } else {
        return;
      }
    }
  }

  // Names the mistakes that mean the same wherever they stand.
  void reject_foreign_syntax() const {
    for (const std::string_view marker : {"<<<<<<<", "|||||||", "=======", ">>>>>>>"}) {
      if (rest().starts_with(marker)) throw SyntaxError{at_, "this is a git conflict marker; finish the merge first"};
    }
    if (rest().starts_with("```")) throw SyntaxError{at_, "this is a Markdown code fence; remove its lines"};
    const char32_t code = first_character(rest()).code;
    if (code == '\'' || code == '`') throw SyntaxError{at_, "strings need double quotes, not single quotes"};
    if (code >= 0x2018 && code <= 0x201F)
      throw SyntaxError{at_, "strings need straight double quotes, not curly quotes"};
    if (code == '#') throw SyntaxError{at_, "a comment starts with //, not #"};
    if (code == 0xA0) throw SyntaxError{at_, "this is a no-break space (U+00A0); use an ordinary space"};
  }

  SyntaxError never_closed() const {
    const char opening = text_[open_.back()];
    const std::string message = fmt::format("expected '{}', but {}", opening == '{' ? '}' : ']',
                                            at_end() ? "the file ends" : "found " + found());
    const std::size_t place = at_end() ? token_end_ : at_;
    return {place, message, open_.back(), fmt::format("to close this '{}'", opening)};
  }

  SyntaxError unexpected(std::string_view expected) const {
    if (at_end()) return never_closed();
    reject_foreign_syntax();
    return {at_, fmt::format("expected {}, but found {}{}", expected, peek() == '"' ? "a " : "", found())};
  }

  void read_value() {
    if (peek() == '{' || peek() == '[') return read_container();
    if (peek() == '"') return read_string();
    const std::string_view literal = word();
    if (literal.empty()) throw unexpected("a value");
    const bool is_number = skip_json_number(literal.data()) == literal.data() + literal.size();
    if (!is_number && literal != "true" && literal != "false" && literal != "null") {
      throw SyntaxError{at_, explain_word(literal)};
    }
    at_ += literal.size();
  }

  void read_container() {
    if (open_.size() == limits_.json_nesting) {
      throw SyntaxError{.offset = at_,
                        .message = fmt::format("arrays and objects are nested deeper than the limit of {}{}",
                                               open_.size(), limits_.advice(&Limits::json_nesting)),
                        .is_nesting = true};
    }
    const char closing = peek() == '{' ? '}' : ']';
    open_.push_back(at_++);
    skip_space();
    while (peek() != closing) {
      if (peek() == '}' || peek() == ']') throw never_closed();
      if (closing == '}') read_key();
      read_value();
      read_separator(closing);
    }
    open_.pop_back();
    ++at_;
  }

  void read_key() {
    if (peek() != '"') {
      if (!word().empty()) throw SyntaxError{at_, fmt::format("a key needs double quotes: {}", in_quotes(word()))};
      throw unexpected("a key in double quotes");
    }
    read_string();
    skip_space();
    if (peek() != ':') throw unexpected("':' after the key");
    ++at_;
    skip_space();
  }

  void read_separator(char closing) {
    const std::size_t value_end = at_;
    skip_space();
    if (peek() == ',') {
      ++at_;
      skip_space();
    } else if (peek() == '"' || peek() == '{' || peek() == '[' || !word().empty()) {
      throw SyntaxError{value_end, "a comma is missing after this value"};
    } else if (peek() == ':' && closing == ']') {
      throw never_closed();
    } else if (peek() != '}' && peek() != ']') {
      throw unexpected(fmt::format("',' or '{}'", closing));
    }
  }

  void read_string() {
    const std::size_t opening = at_++;
    while (peek() != '"') {
      if (at_end() || is_line_end(peek())) {
        throw SyntaxError{at_,
                          fmt::format("the string is not closed before the end of the {}", at_end() ? "file" : "line"),
                          opening, "it starts here"};
      }
      if (static_cast<unsigned char>(peek()) < ' ') {
        const std::string escaped = in_quotes(rest().substr(0, 1));
        throw SyntaxError{
            at_, "a control character in a string must be written as " + escaped.substr(1, escaped.size() - 2)};
      }
      at_ += peek() == '\\' ? escape_size() : 1;
    }
    ++at_;
  }

  // The code unit of a \uXXXX that stands `ahead` bytes on.
  std::optional<unsigned> unicode_escape(std::size_t ahead) const {
    const char* const digits = text_.data() + at_ + ahead + 2;
    unsigned unit = 0;
    const bool valid = peek(ahead) == '\\' && peek(ahead + 1) == 'u' &&
                       std::from_chars(digits, digits + 4, unit, 16).ptr == digits + 4;
    return valid ? std::optional(unit) : std::nullopt;
  }

  std::size_t escape_size() const {
    if (std::string_view("\"\\/bfnrt").find(peek(1)) != std::string_view::npos) return 2;
    if (at_ + 1 == size_ || static_cast<unsigned char>(peek(1)) < ' ') return 1;
    const std::optional<unsigned> unit = unicode_escape(0);
    if (!unit) {
      throw SyntaxError{at_, fmt::format("\\{} is not a valid escape{}; write a backslash as \\\\, or use / in a path",
                                         rest().substr(1, first_character(rest().substr(1)).size),
                                         peek(1) == 'u' ? " without four hexadecimal digits" : "")};
    }
    if (*unit < 0xD800 || *unit >= 0xE000) return 6;
    const unsigned low = unicode_escape(6).value_or(0);
    if (*unit < 0xDC00 && low >= 0xDC00 && low < 0xE000) return 12;
    throw SyntaxError{at_, fmt::format("{} is half of a surrogate pair, not a character", rest().substr(0, 6))};
  }

  const Limits& limits_;
  std::string_view text_;
  std::size_t size_;
  std::size_t at_ = 0;
  std::size_t token_end_ = 0;      // where the latest white space and comments start
  std::size_t space_end_ = 0;      // and end
  std::vector<std::size_t> open_;  // the offsets of the brackets around this place
};

}  // namespace

bool nests_too_deeply(const SourceText& source, const Limits& limits) {
  try {
    SyntaxReader(source.text(), limits).read_document();
    return false;
  } catch (const SyntaxError& error) {
    return error.is_nesting;
  }
}

void report_syntax_error(const SourceText& source, const Limits& limits, Diagnostics& diagnostics) {
  try {
    SyntaxReader(source.text(), limits).read_document();
    diagnostics.error({.file = source.path()}, "the file is not valid JSON");
  } catch (const SyntaxError& error) {
    std::vector<Note> notes;
    if (!error.note.empty())
      notes.push_back({source.locate(static_cast<std::uint32_t>(error.note_offset)), error.note});
    diagnostics.error(source.locate(static_cast<std::uint32_t>(error.offset)), error.message, std::move(notes));
  }
}

}  // namespace kiln::baker
