#include "export/pose_world.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "clip_choice.hpp"
#include "failure.hpp"
#include "kiln/components.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {
namespace {

bool any_animator_plays(World& world) {
  bool plays = false;
  throw_if_failed(world.each([&](const Animator& animator, const Rig&) { plays = plays || animator.clip; }));
  return plays;
}

void hold_clip(World& world, std::string_view clip, float time) {
  const std::vector<std::pair<Entity, Asset>> chosen = choose_clip(world, clip);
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
