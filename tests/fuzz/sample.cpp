#include "fuzz/sample.hpp"

#include "fuzz/model.hpp"
#include "fuzz/require.hpp"
#include "kiln/baker/bake.hpp"
#include "support/temporary_folder.hpp"

namespace kiln::fuzz {

const FileMap& sample_sources() {
  static const FileMap sources = [] {
    FileMap files = read_folder(KILN_FUZZ_FOLDER "/project");
    put_model_data(model_data(Meshopt::Without), files);
    return files;
  }();
  return sources;
}

const FileMap& sample_output() {
  static const std::optional<FileMap> output = bake_sources(sample_sources());
  require(output.has_value(), "the sample project bakes");
  return *output;
}

const Content& sample_content() {
  static const Content content = *Content::open(serve(sample_output()));
  return content;
}

std::filesystem::path scratch_path(std::string_view name) {
  static const baker::TemporaryFolder folder;
  return folder / name;
}

std::optional<FileMap> bake_folder(const std::filesystem::path& root, const std::filesystem::path& cache,
                                   const FileMap& earlier_output) {
  const std::filesystem::path output = scratch_path("output");
  write_folder(output, earlier_output);
  const baker::BakeReport report =
      baker::bake({.selection = {.inputs = {root}}, .output = output, .jobs = 1, .cache = {.folder = cache}});
  require(report.ok || !report.diagnostics.empty(), "a bake that fails says why");
  for (const baker::Diagnostic& diagnostic : report.diagnostics)
    require(!baker::to_text(diagnostic).empty(), "a diagnostic can be printed");
  return report.ok ? std::optional(read_folder(output)) : std::nullopt;
}

std::optional<FileMap> bake_sources(const FileMap& sources) {
  update_folder(scratch_path("project"), sources);
  return bake_folder(scratch_path("project"));
}

}  // namespace kiln::fuzz
