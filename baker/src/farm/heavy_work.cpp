#include "farm/heavy_work.hpp"

#include <tbb/task_arena.h>

#include <algorithm>

#include "base/in_parallel.hpp"
#include "base/threads.hpp"
#include "graph/codec.hpp"
#include "source/file_finder.hpp"
#include "source/paths.hpp"
#include "steps/project_steps.hpp"

namespace kiln::baker {
namespace {

bool is_heavy(FileKind kind) {
  return kind == FileKind::Model || kind == FileKind::Image;
}

std::set<std::string> files_meant(const ListNamedFiles::Output& named, FileFinder& finder, Inputs& inputs) {
  std::set<std::string> files;
  for (const std::string& typed : named.paths) {
    if (const FoundFile& found = finder.find(typed); !found.path.empty()) files.insert(found.path);
  }
  for (const std::string& pattern : named.layer_globs) {
    for (std::string& file : glob(inputs, pattern)) {
      if (inputs.kind_of(file) == FileKind::Layer) files.insert(std::move(file));
    }
  }
  return files;
}

}  // namespace

HeavyWork find_heavy_work(const std::vector<std::string>& scenes, StepContext& context) {
  HeavyWork work;
  std::set<std::string> reached;
  std::vector<ListNamedFiles> unread;
  const auto reach = [&](const std::string& file) {
    if (reached.insert(file).second && !is_heavy(context.kind_of(file)) && !context.is_imported(file))
      unread.push_back({file});
  };
  for (const std::string& scene : scenes) reach(scene);
  FileFinder finder(context);
  while (!unread.empty()) {
    const std::vector<ListNamedFiles> lists = std::exchange(unread, {});
    auto list = lists.begin();
    for (const ListNamedFiles::Output* named : context.need_all(lists)) {
      for (const std::string& file : work.naming[(list++)->file] = files_meant(*named, finder, context)) reach(file);
    }
  }

  for (const std::string& file : reached) {
    const FileKind kind = context.kind_of(file);
    if (!is_heavy(kind)) continue;
    const CookSettings& settings = *context.need(MatchCookRules{file});
    if (kind == FileKind::Model || settings.textures.storage != TextureStorage::None)
      work.steps.emplace_back(file, settings, kind);
  }
  return work;
}

std::vector<const SurveyCook::Output*> survey_steps(const std::vector<HeavyStep>& steps, StepContext& context) {
  std::vector<SurveyCook> surveys;
  surveys.reserve(steps.size());
  for (const HeavyStep& step : steps) surveys.push_back({step.file(), step.settings().textures});
  return context.need_all(surveys);
}

std::vector<HeavyStep> uncached_steps(const std::vector<HeavyStep>& steps, StepGraph& graph) {
  std::vector<std::uint8_t> is_cached(steps.size());
  side_by_side(steps.size(), [&](std::size_t index) { is_cached[index] = graph.is_cached(steps[index].step()); });
  std::vector<HeavyStep> uncached;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (is_cached[index] == 0) uncached.push_back(steps[index]);
  }
  return uncached;
}

void side_by_side(std::size_t count, FunctionRef<void(std::size_t)> task) {
  tbb::task_arena(threads_to_spare(kLookupThreads)).execute([&] { in_parallel(count, task); });
}

ContentHash name_of_texture(const SurveyedTexture& texture) {
  return hash_of(texture.content, texture.recipe);
}

std::uint64_t cost_of(const SurveyedTexture& texture) {
  const TextureStorage storage = texture.recipe.storage;
  return texture.pixels * (storage == TextureStorage::Astc     ? 1000
                           : storage == TextureStorage::Bc     ? 80
                           : storage == TextureStorage::Source ? 2
                                                               : 30);
}

std::uint64_t cost_of(const HeavyStep& step, const SurveyCook::Output& survey) {
  constexpr std::uint64_t kForAnyFile = 500'000;
  if (step.is_image()) return kForAnyFile + survey.bytes;
  return kForAnyFile + survey.bytes * 10 + survey.corners * (step.settings().mesh.lods != 0 ? 7000 : 200);
}

}  // namespace kiln::baker
