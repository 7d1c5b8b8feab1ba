#include "kiln/baker/diagnostic.hpp"

#include <fmt/core.h>

#include <string_view>

#include "source/unicode.hpp"

namespace kiln::baker {
namespace {

constexpr std::string_view kBold = "1";
constexpr std::string_view kRed = "1;31";
constexpr std::string_view kGreen = "1;32";
constexpr std::string_view kMagenta = "1;35";
constexpr std::string_view kCyan = "1;36";

std::string painted(std::string_view text, std::string_view style, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

// Users' text must not be able to steer the terminal, or pass for a line of its own.
std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    const bool harmless = character.code == '\t' || !is_control(character.code);
    append_character(result, harmless ? character.code : kReplacementCharacter);
    text.remove_prefix(character.size);
  }
  return result;
}

// White space as wide as `text`, whatever the terminal's tab stops are.
std::string blank_under(std::string_view text) {
  std::string blank;
  while (!text.empty()) {
    const Character character = first_character(text);
    if (character.code == '\t') {
      blank += '\t';
    } else {
      blank.append(display_width(character.code), ' ');
    }
    text.remove_prefix(character.size);
  }
  return blank;
}

std::string place(const Location& location) {
  std::string text = printable(location.file) + ":";
  if (location.line != 0) text += fmt::format("{}:", location.line);
  if (location.line != 0 && location.column != 0) text += fmt::format("{}:", location.column);
  return text;
}

std::string excerpt_with_caret(const Location& location, bool colour) {
  if (location.excerpt.empty()) return {};
  const std::string number = location.line != 0 ? fmt::format("{:>5}", location.line) : "     ";
  const std::string before_caret = printable(std::string_view(location.excerpt).substr(0, location.caret));
  return fmt::format("{} | {}\n{} | {}{}\n", number, printable(location.excerpt), std::string(number.size(), ' '),
                     blank_under(before_caret), painted("^", kGreen, colour));
}

std::string entry(const Location& location, std::string_view label, std::string_view message, bool colour) {
  const std::string prefix = location.file.empty() ? "" : painted(place(location), kBold, colour) + " ";
  return fmt::format("{}{} {}\n{}", prefix, label, printable(message), excerpt_with_caret(location, colour));
}

}  // namespace

std::string to_text(const Diagnostic& diagnostic, bool colour) {
  const std::string label =
      diagnostic.severity == Severity::Error ? painted("error:", kRed, colour) : painted("warning:", kMagenta, colour);
  std::string text = entry(diagnostic.location, label, diagnostic.message, colour);
  for (const Note& note : diagnostic.notes) {
    text += entry(note.location, painted("note:", kCyan, colour), note.message, colour);
  }
  return text;
}

}  // namespace kiln::baker
