#include "rebake/make_syntax.hpp"

#include <algorithm>

namespace kiln::cli {
namespace {

std::string make_spelling(std::string_view path) {
  std::string text;
  std::size_t backslashes = 0;
  for (const char letter : path) {
    // A backslash stands for itself, except in a run that leads up to an escape.
    if (letter == ' ' || letter == '#' || letter == ':') text.append(backslashes + 1, '\\');
    if (letter == '$') text += '$';
    text += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

}  // namespace

bool has_make_spelling(std::string_view path) {
  const auto is_agreed = [](unsigned char byte) {
    const bool is_letter = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte >= 0x80;
    return is_letter || std::string_view("0123456789/._-+,@ ").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  return std::ranges::all_of(path, is_agreed) && !path.ends_with(' ');
}

std::string make_rule(std::span<const std::string> targets, std::span<const std::string> prerequisites) {
  std::string text;
  for (const std::string& target : targets) text += (text.empty() ? "" : " ") + make_spelling(target);
  text += ':';
  for (const std::string& path : prerequisites) text += " \\\n  " + make_spelling(path);
  text += "\n\n";
  for (const std::string& path : prerequisites) text += make_spelling(path) + ":\n";
  return text;
}

}  // namespace kiln::cli
