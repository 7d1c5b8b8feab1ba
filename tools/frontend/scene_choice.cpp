#include "scene_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <vector>

#include "console/wording.hpp"
#include "failure.hpp"

namespace kiln::cli {
namespace {

using Names = std::vector<std::string_view>;

constexpr std::size_t kMostListed = 12;

std::string listed(std::span<const std::string_view> scenes) {
  std::string list;
  for (const std::string_view scene : scenes.first(std::min(scenes.size(), kMostListed))) {
    list += (list.empty() ? "" : ", ") + printable(scene);
  }
  if (scenes.size() <= kMostListed) return list;
  return fmt::format("{} and {} more, which `kiln inspect` shows", list, with_commas(scenes.size() - kMostListed));
}

// For a/keep.scene.json: itself, a/keep.scene, a/keep, keep.scene.json, keep.scene and keep.
Names forms_of(std::string_view scene) {
  const std::size_t file_name = scene.rfind('/') + 1;
  Names forms;
  for (std::size_t start = 0; start <= file_name; ++start) {
    if (start != 0 && scene[start - 1] != '/') continue;
    for (std::size_t end = scene.size(); end > file_name; --end) {
      if (end == scene.size() || scene[end] == '.') forms.push_back(scene.substr(start, end - start));
    }
  }
  return forms;
}

bool is_scene_file(std::string_view scene) {
  return ascii_lower(scene).ends_with(".scene.json");
}

std::string_view only_scene(std::span<const std::string_view> scenes) {
  Names choices;
  std::ranges::copy_if(scenes, std::back_inserter(choices), is_scene_file);
  if (choices.empty()) choices.assign(scenes.begin(), scenes.end());
  if (choices.size() == 1) return choices.front();
  throw Failure("there are several scenes, so choose one with --scene: " + listed(choices), ExitStatus::WrongUsage);
}

std::string_view named_scene(std::span<const std::string_view> scenes, std::string_view typed) {
  Names matches;
  Names all_forms;
  for (const std::string_view scene : scenes) {
    if (scene == typed) return scene;
    const Names forms = forms_of(scene);
    if (std::ranges::find(forms, typed) != forms.end()) matches.push_back(scene);
    all_forms.insert(all_forms.end(), forms.begin(), forms.end());
  }
  if (matches.size() == 1) return matches.front();
  if (!matches.empty()) {
    throw Failure(fmt::format("{} could be any of these scenes: {}", in_quotes(typed), listed(matches)),
                  ExitStatus::WrongUsage);
  }
  const std::string nearest = suggestion(typed, all_forms);
  throw Failure(fmt::format("there is no scene {}{} The scenes are: {}", in_quotes(typed),
                            nearest.empty() ? "." : nearest, listed(scenes)));
}

}  // namespace

std::string_view choose_scene(std::span<const std::string_view> scenes, const std::optional<std::string>& typed) {
  if (scenes.empty()) throw Failure("the baked output has no scenes");
  if (!typed) return only_scene(scenes);
  return named_scene(scenes, std::string_view(*typed).substr(typed->starts_with("./") ? 2 : 0));
}

}  // namespace kiln::cli
