#include "rebake/make_syntax.hpp"

#include <algorithm>

#include "console/wording.hpp"
#include "failure.hpp"

namespace kiln::cli {
namespace {

// Make has no escape for these, and would take what follows them for a command.
bool could_start_command(std::string_view path) {
  const auto breaks_rule = [](unsigned char byte) { return byte < ' ' || byte == ';'; };
  return std::ranges::any_of(path, breaks_rule) || path.find("!=") != std::string_view::npos;
}

std::string make_spelling(std::string_view path) {
  if (could_start_command(path))
    throw Failure("a depfile cannot name " + in_quotes(path) +
                  R"(, since it has a ";", a "!=" or a control character)");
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

bool misleads_make(std::string_view target) {
  return target.find_first_of("=%") != std::string_view::npos;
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
