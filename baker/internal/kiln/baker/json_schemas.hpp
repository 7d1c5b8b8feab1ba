// The JSON Schemas that `kiln generate` writes for editors, for a caller that stores them itself.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "kiln/baker/diagnostic.hpp"

namespace kiln::baker {

struct JsonSchemas {
  std::vector<Diagnostic> diagnostics;
  std::map<std::string, std::string> files;  // the text of each, by file name; none if there was an error
};

JsonSchemas json_schemas_of(const std::filesystem::path& project);

}  // namespace kiln::baker
