// Runs custom importers. StepContext reads their files through this step.
#pragma once

#include <optional>
#include <string>

#include "build/step_graph.hpp"
#include "resolve/resolved.hpp"

namespace kiln::baker {

// Why such a file cannot be read. Its importer has said more, so a diagnostic that ends in this is not shown.
inline constexpr std::string_view kImportFailed = "its importer has failed";

struct ImportFile {
  struct Output {
    Bytes bytes;
    AssetSources asset_sources;  // of the assets that a blob names
  };
  std::string key() const { return step_key({"import file", file}); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

}  // namespace kiln::baker
