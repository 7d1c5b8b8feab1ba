// What the baker has to say about its input.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace kiln::baker {

enum class Severity { Warning, Error };

struct Location {
  std::string file = {};     // relative to the project's root; empty if no file is at fault
  std::uint32_t line = 0;    // from 1; zero if the file as a whole is meant
  std::uint32_t column = 0;  // from 1, in characters
  std::string excerpt = {};  // the line's text, or the part of a long line around the column
  std::uint32_t caret = 0;   // the column's byte offset in the excerpt

  friend auto operator<=>(const Location&, const Location&) = default;
};

// Another place that helps to explain a diagnostic.
struct Note {
  Location location = {};
  std::string message = {};

  friend auto operator<=>(const Note&, const Note&) = default;
};

struct Diagnostic {
  Location location = {};
  Severity severity = Severity::Error;
  std::string message = {};
  std::vector<Note> notes = {};

  friend auto operator<=>(const Diagnostic&, const Diagnostic&) = default;
};

// `file:line:column: error: message`, then the excerpt with a caret, then the notes. Ends in a newline.
std::string to_text(const Diagnostic& diagnostic, bool colour = false);

}  // namespace kiln::baker
