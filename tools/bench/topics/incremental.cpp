// What the cache saves and costs. Every side is a whole command.
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "bakery.hpp"
#include "comparison.hpp"
#include "folder_state.hpp"
#include "kiln/baker/bake.hpp"
#include "programs.hpp"
#include "projects/layered_world.hpp"
#include "projects/many_files.hpp"
#include "projects/source_files.hpp"

namespace kiln::bench {
namespace {

using Path = std::filesystem::path;
using ProjectEdit = std::function<void(const Path& project, std::size_t edit)>;

constexpr int kSlowRepetitions = 5;

struct Generated {
  std::string name;
  std::function<void(const Path& project)> write;
};

// A checkout with its own output and cache.
struct Workspace {
  Path folder;

  Path project() const { return folder / "project"; }
  Path output() const { return folder / "out"; }
  Path cache() const { return folder / "cache"; }
};

// Without a cache if that is empty.
double seconds_to_bake(const Workspace& space, const Path& cache, int threads = 2) {
  CommandLine command = {KILN_COMMAND, "bake", space.project(), "-o", space.output(), "-j", std::to_string(threads)};
  command.push_back(cache.empty() ? "--no-cache" : "--cache=" + cache.string());
  return seconds_to_run(command, space.folder);
}

// Writes and bakes the project when it is first asked for.
Workspace workspace(const Bakery& bakery, const Generated& source, std::string_view purpose) {
  Workspace space{bakery.folder() / fmt::format("{}_{}", source.name, purpose)};
  if (std::filesystem::create_directory(space.folder)) {
    source.write(space.project());
    seconds_to_bake(space, space.cache());
  }
  return space;
}

// Edits make each repetition's output differ, so a result only says that it was right. NaN equals no other result.
Sample judged(double seconds, std::string_view side, std::string_view fault) {
  if (fault.empty()) return {seconds, 1};
  fmt::print(stderr, "kiln-bench: {}: {}\n", side, fault);
  return {seconds, std::numeric_limits<double>::quiet_NaN()};
}

// Empty if the output is that of a clean bake.
std::string difference_from_clean(const Workspace& space) {
  const Path clean = space.folder / "clean";
  const baker::BakeReport report = baker::bake({.selection = {.inputs = {space.project()}}, .output = clean});
  if (!report.diagnostics.empty()) return baker::to_text(report.diagnostics.front());
  const bool equal = digest_folder(clean) == digest_folder(space.output());
  std::filesystem::remove_all(clean);
  if (!report.inputs.root.empty() && report.inputs.files.size() != write_times(space.project()).size()) {
    return "the project has files that a bake does not read";
  }
  return equal ? "" : "the output is not that of a clean bake";
}

// The same for a project that is never edited, which needs only one clean bake.
class Unedited {
 public:
  explicit Unedited(Generated source) : source_(std::move(source)) {}

  const std::string& name() const { return source_.name; }
  Workspace in(const Bakery& bakery) const { return workspace(bakery, source_, "unedited"); }

  std::string difference(const Workspace& space) {
    const double digest = digest_folder(space.output());
    if (digest == right_digest_) return "";
    std::string fault = difference_from_clean(space);
    if (fault.empty()) right_digest_ = digest;
    return fault;
  }

 private:
  Generated source_;
  std::optional<double> right_digest_;
};

// Shares the sources of `space`.
Workspace without_history(const Workspace& space) {
  Workspace fresh{space.folder.string() + "_cold"};
  std::filesystem::remove_all(fresh.folder);
  std::filesystem::create_directory(fresh.folder);
  std::filesystem::create_directory_symlink(space.project(), fresh.project());
  return fresh;
}

enum class Cache { Empty, None };

Side cold_bake(const std::shared_ptr<Unedited>& source, Cache cache, int threads = 2) {
  const std::string name = fmt::format("{}, {}{}", source->name(), cache == Cache::Empty ? "cold" : "no cache",
                                       threads == 1 ? ", one thread" : "");
  const auto measure = [=](Bakery& bakery) {
    const Workspace space = without_history(source->in(bakery));
    const double seconds = seconds_to_bake(space, cache == Cache::Empty ? space.cache() : Path(), threads);
    return judged(seconds, name, source->difference(space));
  };
  return {.name = name, .measure = measure, .most_repetitions = kSlowRepetitions};
}

Side fresh_clone(const std::shared_ptr<Unedited>& source) {
  const std::string name = source->name() + ", fresh clone";
  const auto measure = [=, clones = std::make_shared<int>()](Bakery& bakery) {
    const Workspace original = source->in(bakery);
    const Workspace clone{bakery.folder() / fmt::format("clone{}", ++*clones)};
    std::filesystem::create_directory(clone.folder);
    std::filesystem::copy(original.project(), clone.project(), std::filesystem::copy_options::recursive);
    const double seconds = seconds_to_bake(clone, original.cache());
    const Sample sample = judged(seconds, name, source->difference(clone));
    std::filesystem::remove_all(clone.folder);
    return sample;
  };
  return {.name = name, .measure = measure, .most_repetitions = kSlowRepetitions};
}

// Times the second of two runs, so that the other sides have not pushed its files out of the processor's caches.
template <class Run>
Sample idle_run(std::string_view side, const Path& output, Run run, const std::function<std::string()>& difference) {
  const WriteTimes before = write_times(output);
  run();
  const double seconds = run();
  return judged(seconds, side, written_since(before, output).empty() ? difference() : "it wrote files");
}

Side kiln_no_op(const std::shared_ptr<Unedited>& source) {
  const std::string name = source->name() + ", no-op";
  const auto measure = [=](Bakery& bakery) {
    const Workspace space = source->in(bakery);
    const auto bake = [&] { return seconds_to_bake(space, space.cache()); };
    return idle_run(name, space.output(), bake, [&] { return source->difference(space); });
  };
  return {.name = name, .measure = measure};
}

Side ninja_no_op(const std::shared_ptr<Unedited>& source) {
  const auto measure = [=](Bakery& bakery) {
    const Workspace space = source->in(bakery);
    const Path copies = space.folder / "copies";
    const auto build = [&] { return seconds_to_run({"ninja", "-C", space.folder}, space.folder); };
    if (!std::filesystem::exists(copies)) {
      std::string manifest = "rule copy\n  command = cp $in $out\n";
      for (const auto& [path, time] : write_times(space.project())) {
        manifest += fmt::format("build copies/{0}: copy project/{0}\n", path);
      }
      write_source(space.folder / "build.ninja", manifest);
      build();
    }
    return idle_run("Ninja", copies, build,
                    [&] { return digest_folder(copies) == digest_folder(space.project()) ? "" : "the copies differ"; });
  };
  return {.name = "Ninja, no-op", .measure = measure, .absent = is_on_path("ninja") ? "" : "ninja is not on the PATH"};
}

enum class Rewrites { Any, OneSection };

Side edited_bake(const Generated& source, const std::string& kind, const ProjectEdit& edit, Rewrites rewrites) {
  const std::string name = fmt::format("{}, {}", source.name, kind);
  const auto measure = [=, edits = std::make_shared<std::size_t>()](Bakery& bakery) {
    const Workspace space = workspace(bakery, source, kind);
    const WriteTimes before = write_times(space.output());
    edit(space.project(), (*edits)++);
    const double seconds = seconds_to_bake(space, space.cache());

    const std::vector<std::string> written = written_since(before, space.output());
    const bool one_section = written.size() == 2 && written[0] == "catalog.kiln" && written[1].starts_with("sections/");
    if (rewrites == Rewrites::OneSection ? !one_section : written.empty()) {
      return judged(seconds, name, fmt::format("it wrote {} files", written.size()));
    }
    return judged(seconds, name, difference_from_clean(space));
  };
  return {.name = name, .measure = measure, .most_repetitions = kSlowRepetitions};
}

}  // namespace

std::vector<Comparison> incremental_comparisons(std::size_t entities) {
  const std::size_t areas = std::max<std::size_t>(entities / 100 / kFilesInArea, 1);
  const Generated files{"files", [=](const Path& project) { write_areas(project, areas); }};
  const ProjectEdit edit_prefab = [=](const Path& project, std::size_t edit) { edit_area(project, areas, edit); };

  const LayeredWorld by_region{entities, LayeredWorld::Split::Regions};
  const LayeredWorld by_theme{entities, LayeredWorld::Split::Themes};
  const Generated world{"world", std::bind_front(&LayeredWorld::write, by_region)};
  const Generated themes{"themes", std::bind_front(&LayeredWorld::write, by_theme)};
  const auto one_edit = [](const Generated& source, const std::string& kind, auto edit, const LayeredWorld& layout) {
    return edited_bake(source, kind, std::bind_front(edit, layout), Rewrites::OneSection);
  };

  const auto same_files = std::make_shared<Unedited>(files);
  const auto same_world = std::make_shared<Unedited>(world);
  const Side cold_world = cold_bake(same_world, Cache::Empty);
  return {
      {"incremental/files_no_op", kiln_no_op(same_files), ninja_no_op(same_files), at_most(2)},
      {"incremental/files_edit", edited_bake(files, "edit", edit_prefab, Rewrites::Any),
       cold_bake(same_files, Cache::Empty)},
      {"incremental/world_edit", one_edit(world, "edit", &LayeredWorld::change_value, by_region), cold_world,
       at_most(0.05)},
      {"incremental/world_add", one_edit(world, "addition", &LayeredWorld::add_entity, by_region), cold_world,
       at_most(0.05)},
      {"incremental/themes_edit", one_edit(themes, "edit", &LayeredWorld::change_value, by_theme),
       cold_bake(std::make_shared<Unedited>(themes), Cache::Empty)},
      {"incremental/world_threads", cold_bake(same_world, Cache::Empty, 1), cold_world, at_least(1.7)},
      {"incremental/world_caching", cold_world, cold_bake(same_world, Cache::None)},
      {"incremental/world_clone", fresh_clone(same_world), cold_world},
  };
}

}  // namespace kiln::bench
