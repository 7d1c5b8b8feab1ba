// Runs custom importers. StepContext reads their files through this step.
#pragma once

#include <optional>
#include <string>

#include "graph/step_graph.hpp"
#include "resolve/resolved.hpp"

namespace kiln::baker {

struct ImportFile {
  struct Output {
    Payload bytes;
    AssetSources asset_sources;  // of the assets that a blob names
  };
  static constexpr StepKind kKind{.name = "import file", .keep = Keep::Output, .is_heavy = true};
  void lead(StepContext& context) const { context.watch_file(file); }
  std::optional<Output> run(StepContext& context) const;

  std::string file;
};

class CustomImporters final : public Importers {
 public:
  explicit CustomImporters(const CustomBakers* custom) : custom_(custom) {}

  std::optional<FileKind> kind_made_of(std::string_view path) const override;
  Result<Bytes> import(std::string_view path, StepContext& context) const override;

 private:
  const CustomBakers* custom_;
};

}  // namespace kiln::baker
