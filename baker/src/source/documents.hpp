// What all of Kiln's JSON files have in common.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/file_finder.hpp"
#include "source/file_kinds.hpp"
#include "source/json.hpp"
#include "source/paths.hpp"

namespace kiln::baker {

// Reports a file that cannot be read or decoded.
std::optional<SourceText> read_source(const std::string& path, Inputs& inputs, Diagnostics& diagnostics);

// An object with the right "kiln" version, or nothing.
std::optional<JsonDocument> read_document(const std::string& path, Inputs& inputs, Diagnostics& diagnostics);

// kiln.json, if there is one that parses. Reports nothing: read_project() does.
std::optional<JsonDocument> peek_at_project_file(Inputs& inputs);

// Reports the problem of a path typed at `where`, if it has one. Whether there is such a file.
bool report_found(const FoundFile& found, JsonValue where, Diagnostics& diagnostics);

// With forward slashes, and normal. Nothing if it leads out of the project.
std::optional<std::string> read_glob(JsonValue pattern, Diagnostics& diagnostics);

// The files that a list of paths and globs names: sorted, each once. A glob passes over files that are not `wanted`,
// and gets a warning if it matches nothing. A path must lead to one that is, which `description` describes.
std::vector<std::string> expand_patterns(JsonMember list, bool (*wanted)(FileKind), std::string_view description,
                                         Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
