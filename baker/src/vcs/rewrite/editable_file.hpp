// The text of an authoring file, a model or a schema, such that edits to it change no other byte.
#pragma once

#include <optional>
#include <string>

#include "kiln/bytes.hpp"
#include "source/json.hpp"

namespace kiln::baker::vcs::rewrite {

struct EditableFile {
  static std::optional<EditableFile> read(const std::string& path, const Bytes& bytes, const Limits& limits,
                                          Diagnostics& diagnostics);

  JsonValue root() const { return json->root(); }

  SourceText source;                 // with the line ends that it has
  std::optional<JsonDocument> json;  // unless it is a schema
};

// The bytes of the file with another text: in the same encoding, and in canonical form if it was.
std::string with_text(const EditableFile& file, const Bytes& bytes, std::string text);

}  // namespace kiln::baker::vcs::rewrite
