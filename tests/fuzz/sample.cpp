#include <fstream>
#include <set>

#include "fuzz/sample.hpp"

#include "fuzz/model.hpp"
#include "fuzz/play.hpp"
#include "fuzz/targets.hpp"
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

void update_folder(const std::filesystem::path& folder, const FileMap& files) {
  std::filesystem::create_directories(folder);
  const FileMap present = read_folder(folder);
  for (const auto& [name, bytes] : present) {
    if (!files.contains(name)) std::filesystem::remove(folder / name);
  }
  for (const auto& [name, bytes] : files) {
    if (const auto old = present.find(name); old != present.end() && old->second == bytes) continue;
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << bytes;
  }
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

// Playing takes as long as baking, and many mutations change no baked byte. The catalog has the hashes of the rest.
bool bake_and_play(const FileMap& sources) {
  static std::set<ContentHash> played;
  const std::optional<FileMap> output = bake_sources(sources);
  if (!output) return false;
  const ContentHash catalog = hash_content(view_of(output->at("catalog.kiln")));
  if (!played.contains(catalog)) require_playable(*output);
  played.insert(catalog);
  return true;
}

}  // namespace kiln::fuzz
