#include "stage/streamed_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "console/wording.hpp"
#include "failure.hpp"

namespace kiln::view {
namespace {

constexpr double kCellsInRadius = 6;
constexpr double kUnloadFurther = 1.25;

// Generous, since it includes the uploads to the GPU.
constexpr std::chrono::milliseconds kStreamingBudget{4};

DVec3 middle_of(const SectionInfo& section) {
  return DVec3(section.cell->x + 0.5, 0, section.cell->z + 0.5) * section.cell->size;
}

}  // namespace

StreamedScene::StreamedScene(World& world, Content content, std::string name, const cli::ViewOptions& options,
                             const Schedule& schedule)
    : world_(world),
      content_(std::move(content)),
      name_(std::move(name)),
      streams_(options.radius || !options.screenshot),
      radius_(options.radius),
      streamer_(world) {
  streamer_.prepare_for(schedule);
  const Result<Instance> instance = streamer_.open(content_, name_);
  if (!instance) throw cli::Failure(instance.error().message);
  instance_ = *instance;
  viewer_ = streamer_.add_viewer({});

  std::vector<std::string_view> known;
  for (const SectionInfo& section : content_.sections(name_)) known.push_back(section.group);
  for (const std::string& group : options.hidden_groups) {
    if (std::ranges::find(known, group) == known.end())
      throw cli::Failure(
          fmt::format("the scene has no group {}{}", cli::in_quotes(group), cli::suggestion(group, known)));
    groups_[group] = false;
  }
  want_sections();
}

DVec3 StreamedScene::middle_cell() const {
  if (cells_.empty()) return DVec3(0);
  DVec3 mean(0);
  for (const SectionInfo& cell : cells_) mean += middle_of(cell) / static_cast<double>(cells_.size());
  return middle_of(
      std::ranges::min(cells_, {}, [&](const SectionInfo& cell) { return glm::distance(middle_of(cell), mean); }));
}

std::optional<double> StreamedScene::radius() const {
  if (!streams_ || cells_.empty()) return std::nullopt;
  return radius_.value_or(kCellsInRadius * largest_cell_);
}

void StreamedScene::set_group(const std::string& group, bool is_on) {
  groups_[group] = is_on;
  want_sections();
}

void StreamedScene::update(DVec3 viewer) {
  place_viewer(viewer, kUnloadFurther);
  streamer_.update(kStreamingBudget);
}

void StreamedScene::finish(DVec3 viewer) {
  place_viewer(viewer, 1);
  streamer_.finish();
}

bool StreamedScene::take_new_bake() {
  if (!bakes_.take(world_, content_)) return false;
  want_sections();
  streamer_.retry();
  return true;
}

// What is requested loads wherever the viewer is, and even if its group is off.
void StreamedScene::want_sections() {
  std::map<std::string, bool> groups;
  cells_.clear();
  largest_cell_ = 0;
  for (const SectionInfo& section : content_.sections(name_)) {
    const std::string group(section.group);
    const bool is_on = !groups_.contains(group) || groups_[group];
    if (!group.empty() && groups.emplace(group, is_on).second) streamer_.set_group(instance_, group, is_on);
    if (section.cell) {
      cells_.push_back(section);
      largest_cell_ = std::max(largest_cell_, section.cell->size);
      if (streams_) continue;
    }
    if (is_on) {
      if (const Result<> asked = streamer_.request(instance_, section.name); !asked)
        throw cli::Failure(asked.error().message);
    } else {
      streamer_.release(instance_, section.name);
    }
  }
  groups_ = std::move(groups);
}

void StreamedScene::place_viewer(DVec3 position, double unload_further) {
  const double reach = radius().value_or(0);
  streamer_.set_viewer(viewer_, {.position = position, .load_radius = reach, .unload_radius = reach * unload_further});
}

}  // namespace kiln::view
