// One of Kiln's JSON files, read without its schemas or its project.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "source/json.hpp"
#include "vcs/text_style.hpp"

namespace kiln::baker::vcs {

struct AuthoredFile {
  // Nothing unless it is an object with `"kiln": 1` in which no key is repeated. Where no project is known, the file
  // may nest as deep as any project can allow.
  static std::optional<AuthoredFile> read(const std::string& name, std::string_view bytes, Diagnostics& diagnostics,
                                          const Limits& limits = kHighestLimits);

  // The same, but that white space alone reads as a file with only the format's version.
  static std::optional<AuthoredFile> read_or_empty(const std::string& name, std::string_view bytes,
                                                   Diagnostics& diagnostics);

  JsonValue root() const { return document.root(); }
  std::string_view text() const { return root().source().text(); }

  JsonDocument document;  // with line feeds only
  TextStyle style;
};

}  // namespace kiln::baker::vcs
