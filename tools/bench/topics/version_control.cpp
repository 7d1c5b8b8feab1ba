// `kiln diff` and `kiln merge`, beside git's own.
#include <fmt/core.h>

#include "bakery.hpp"
#include "comparison.hpp"
#include "folder_state.hpp"
#include "programs.hpp"
#include "projects/source_files.hpp"

namespace kiln::bench {
namespace {

// Each new value has it, and no old one.
constexpr std::string_view kNewValue = ".0625";

// Each side edits one entity in a hundred, adds as many and deletes as many, far enough apart for git.
std::string edited_scene(std::size_t entities, bool has_ours, bool has_theirs) {
  std::string text = "{\n  \"kiln\": 1,\n  \"cell_size\": 64,\n  \"entities\": {";
  const auto add = [&](std::size_t number, std::string_view suffix, bool is_new) {
    text += fmt::format(R"({}
    "{}{}": {{
      "from": "kits/rock_{}.glb",
      "components": {{
        "Health": {{"hp": {}{}, "armor": {}}},
        "Transform": {{"position": [{}, 0, {}], "euler": [0, {}, 0]}}
      }}
    }})",
                        text.back() == '{' ? "" : ",", id_of(number), suffix, number % 9, number % 200,
                        is_new ? kNewValue : "", number % 7, number % 1000 * 8, number / 1000 * 8, number % 360);
  };
  for (std::size_t number = 0; number < entities; ++number) {
    const bool is_touched = number % 100 < 50 ? has_ours : has_theirs;
    if (!is_touched || number % 50 != 10) add(number, "", is_touched && number % 50 == 20);
    if (is_touched && number % 50 == 30) add(number, "b", true);
  }
  return text + "\n  }\n}\n";
}

std::filesystem::path scene_versions(const Bakery& bakery, std::size_t entities) {
  std::filesystem::path folder = bakery.folder() / fmt::format("versions_{}", entities);
  if (exists(folder)) return folder;
  write_source(folder / "base", edited_scene(entities, false, false));
  write_source(folder / "ours", edited_scene(entities, true, false));
  write_source(folder / "theirs", edited_scene(entities, false, true));
  write_source(folder / "both", edited_scene(entities, true, true));
  return folder;
}

Side version_side(const std::string& name, std::size_t entities, std::function<Sample(Bakery&)> measure) {
  return {.name = fmt::format("{}, {} entities", name, entities),
          .measure = std::move(measure),
          .absent = is_on_path("git") ? "" : "git is not on the PATH",
          .most_repetitions = 7};
}

// The result is the share of the new values that it shows.
Side diff_side(bool is_git, std::size_t entities) {
  return version_side(is_git ? "git diff --no-index" : "kiln diff", entities, [=](Bakery& bakery) {
    const std::filesystem::path folder = scene_versions(bakery, entities);
    CommandLine command = {"sh",  "-c", R"("$@" > "$0"; test $? = 1)", folder / "diff", is_git ? "git" : KILN_COMMAND,
                           "diff"};
    if (is_git) command.insert(command.end(), {"--no-index", "--no-ext-diff"});
    command.insert(command.end(), {folder / "base", folder / "ours"});
    const double seconds = seconds_to_run(command, folder);

    const auto new_values_in = [](const std::string& text) {
      double count = 0;
      for (std::size_t at = text.find(kNewValue); at != std::string::npos; at = text.find(kNewValue, at + 1)) ++count;
      return count;
    };
    return Sample{seconds, new_values_in(read_source(folder / "diff")) / new_values_in(read_source(folder / "ours"))};
  });
}

Side merge_side(bool is_git, std::size_t entities) {
  return version_side(is_git ? "git merge-file" : "kiln merge", entities, [=](Bakery& bakery) {
    const std::filesystem::path folder = scene_versions(bakery, entities);
    const std::filesystem::path merged = folder / "merged";
    copy_file(folder / "ours", merged, std::filesystem::copy_options::overwrite_existing);
    const double seconds =
        seconds_to_run(is_git ? CommandLine{"git", "merge-file", merged, folder / "base", folder / "theirs"}
                              : CommandLine{KILN_COMMAND, "merge", folder / "base", merged, folder / "theirs"},
                       folder);
    if (read_source(merged) != read_source(folder / "both")) throw std::runtime_error("a merge has a wrong result");
    return Sample{seconds, 1};
  });
}

}  // namespace

std::vector<Comparison> version_control_comparisons(std::size_t entities) {
  const std::size_t tenth = std::max<std::size_t>(entities / 10, 100);
  return {
      {"vcs/diff", diff_side(false, tenth), diff_side(true, tenth), at_most(3)},
      {"vcs/merge", merge_side(false, tenth), merge_side(true, tenth), at_most(3)},
      {"vcs/diff_growth", diff_side(false, 10 * tenth), diff_side(false, tenth), at_most(12)},
      {"vcs/merge_growth", merge_side(false, 10 * tenth), merge_side(false, tenth), at_most(12)},
  };
}

}  // namespace kiln::bench
