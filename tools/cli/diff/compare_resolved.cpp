#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "bake/interruption.hpp"
#include "bake/progress_bar.hpp"
#include "baked_output.hpp"
#include "console/wording.hpp"
#include "diff/change_words.hpp"
#include "diff/comparisons.hpp"
#include "diff/final_values.hpp"

namespace kiln::cli {
namespace {

namespace fs = std::filesystem;

class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name = fs::temp_directory_path() / "kiln-diff-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      throw Failure(fmt::format("cannot create {}: {}", printable(name), std::generic_category().message(errno)));
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// Returns the name of the scene that `source` is, if it is a file. Only errors are kept: warnings are `kiln check`'s.
std::string bake_for_diff(baker::BakeOptions options, const fs::path& source, const fs::path& output,
                          Differences& differences) {
  ProgressBar bar;
  options.selection = {.inputs = {source}};
  options.output = output;
  options.progress = [&bar](baker::Progress progress) { bar.show(progress); };
  options.cancel = &Interruption::flag();
  const baker::BakeReport report = baker::bake(options);
  std::error_code error;
  for (baker::Diagnostic diagnostic : report.diagnostics) {
    if (diagnostic.severity != baker::Severity::Error) continue;
    // Both states have files of the same names.
    std::string& file = diagnostic.location.file;
    if (!file.empty() && !report.inputs.root.empty()) file = fs::proximate(report.inputs.root / file, error);
    differences.diagnostics.push_back(std::move(diagnostic));
  }
  if (!report.ok) differences.ok = differences.complete = false;
  if (!report.ok || fs::is_directory(source, error) || source.filename() == "kiln.json") return {};
  return (fs::canonical(fs::absolute(source).parent_path()) / source.filename()).lexically_relative(report.inputs.root);
}

}  // namespace

Differences compare_resolved(const fs::path& before, const fs::path& after, const baker::BakeOptions& options) {
  const Interruption interruption({});  // it ends the process only once the folder is gone
  const ScratchFolder scratch;
  Differences differences;
  const std::string old_scene = bake_for_diff(options, before, scratch.path() / "old", differences);
  const std::string new_scene = bake_for_diff(options, after, scratch.path() / "new", differences);
  if (!differences.ok) return differences;
  if (old_scene.empty() != new_scene.empty()) throw Failure("--resolved takes two project folders, or two files");

  const Content old_content = open_baked({.path = scratch.path() / "old"}, Checksums::Trust);
  const Content new_content = open_baked({.path = scratch.path() / "new"}, Checksums::Trust);
  ScenePairs scenes = pair_scenes(old_content, new_content);
  if (old_scene != new_scene) {
    scenes[new_scene].before = old_scene;
    if (!scenes[old_scene].after) scenes.erase(old_scene);
  }
  ThreadPool pool;
  for (const auto& [name, scene] : scenes) {
    baker::DiffReport report = compare_final_values({old_content, scene.before}, {new_content, scene.after}, pool);
    if (new_scene.empty() && scene.before && *scene.before != name)
      report.changes.insert(report.changes.begin(), renaming(Change::Subject::File, *scene.before, name));
    differences.add(name, std::move(report));
  }
  differences.add("", compare_blobs(old_content, new_content));
  return differences;
}

}  // namespace kiln::cli
