#include "export/pose_world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "console/wording.hpp"
#include "failure.hpp"
#include "kiln/clips.hpp"
#include "kiln/components.hpp"
#include "kiln/schedule.hpp"

namespace kiln::cli {
namespace {

struct ClipOwner {
  Entity entity;
  ClipList list;
};

void throw_if_failed(const Result<>& result) {
  if (!result) throw Failure(result.error().message);
}

std::vector<ClipOwner> clip_owners(World& world) {
  std::vector<ClipOwner> owners;
  throw_if_failed(world.each([&](Entity entity, const Rig& rig) {
    const ClipList list = rig.clips ? world.blob<ClipList>(rig.clips) : ClipList();
    if (!list.clips().empty()) owners.push_back({entity, list});
  }));
  return owners;
}

bool any_animator_plays(World& world) {
  bool plays = false;
  throw_if_failed(world.each([&](const Animator& animator, const Rig&) { plays = plays || animator.clip; }));
  return plays;
}

std::optional<std::size_t> as_clip_index(std::string_view text) {
  std::size_t index = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, index);
  return error == std::errc() && stop == end ? std::optional(index) : std::nullopt;
}

// Past the end if there is none.
std::size_t position_of_name(ClipList list, std::string_view name) {
  std::size_t position = 0;
  for (const std::string_view each : list.names()) {
    if (each == name) return position;
    ++position;
  }
  return list.clips().size();
}

std::string no_such_clip(std::string_view clip, const std::vector<ClipOwner>& owners) {
  if (owners.empty()) return "there is nothing to pose: no model in this scene has clips, or all that do are static";
  std::size_t most = 0;
  std::vector<std::string_view> names;
  for (const ClipOwner& owner : owners) {
    most = std::max(most, owner.list.clips().size());
    for (const std::string_view name : owner.list.names()) names.push_back(name);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());

  const bool is_index = as_clip_index(clip).has_value();
  const std::string nearest = is_index ? "" : suggestion(clip, names);
  const std::string range = most == 1 ? "; the only one is 0" : fmt::format("; they go from 0 to {}", most - 1);
  return fmt::format("no model in this scene has a clip {}{}", is_index ? std::string(clip) : in_quotes(clip),
                     nearest.empty() ? range : nearest);
}

void hold_clip(World& world, std::string_view clip, float time) {
  const std::vector<ClipOwner> owners = clip_owners(world);
  const std::optional<std::size_t> index = as_clip_index(clip);
  std::vector<std::pair<Entity, Asset>> chosen;
  const auto choose = [&](auto position_in) {
    for (const auto& [entity, list] : owners) {
      const std::size_t position = position_in(list);
      if (position < list.clips().size()) chosen.emplace_back(entity, list.clips()[position]);
    }
  };
  if (index) choose([&](ClipList) { return *index; });
  if (chosen.empty()) choose([&](ClipList list) { return position_of_name(list, clip); });
  if (chosen.empty()) throw Failure(no_such_clip(clip, owners));

  world.remove<Animator>(Query().with<Animator>());
  for (const auto& [entity, asset] : chosen) world.set(entity, Animator{.clip = asset, .time = time, .loop = false});
}

}  // namespace

void pose_world(World& world, const std::optional<std::string>& clip, float time) {
  time = std::max(time, 0.0F);
  const bool plays = !clip && any_animator_plays(world);
  if (!plays) hold_clip(world, clip.value_or("0"), time);
  world.remove<Velocity>(Query().with<Velocity>());
  throw_if_failed(builtin_systems().run(world, plays ? time : 0));
}

}  // namespace kiln::cli
