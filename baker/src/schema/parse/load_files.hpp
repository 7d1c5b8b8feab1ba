// Follows `include` lines through Inputs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "schema/model.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

struct LoadedFiles {
  std::vector<SchemaFile> files;
  std::vector<SourceText> sources;  // of `files`
};

// The built-in files, then `paths`: each once, and after what it includes unless that leads back to it.
LoadedFiles load_files(std::span<const std::string> paths, Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
