// The built-in systems, through the schedule, beside the loops that one would write with GLM.
#include <fmt/core.h>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x3.hpp>

#include "bakery.hpp"
#include "comparison.hpp"
#include "digest_matrix.hpp"
#include "kiln/transform.hpp"
#include "kiln/world.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kInCache = 4096;
constexpr int kFramesInCache = 10;
constexpr int kFullFrames = 5;
constexpr float kDelta = 1.F / 60;

// Entities in levels of one width. Each is the child of the one above it.
struct Forest {
  std::size_t entities = kInCache;
  std::size_t levels = 1;
  bool moving = false;

  std::size_t width() const { return (entities + levels - 1) / levels; }
};

struct Node {
  glm::vec3 position;
  glm::quat rotation;
  glm::vec3 scale;
};

float cycle(std::size_t number, std::size_t period) {
  return static_cast<float>(number % period) / static_cast<float>(period);
}

Node node(std::size_t number) {
  return {{cycle(number, 7), cycle(number, 11), cycle(number, 13)},
          glm::normalize(glm::quat(1, cycle(number, 3), cycle(number, 5), cycle(number, 17))),
          {1, 1 + cycle(number, 4), 0.5}};
}

Velocity velocity(std::size_t number) {
  return {.linear = {1, 0, cycle(number, 9)}, .angular = {0, 1, cycle(number, 19)}};
}

World load(Bakery& bakery, const Forest& forest) {
  const auto entity = [&](std::size_t number) {
    const auto [position, rotation, scale] = node(number);
    std::string text;
    if (number >= forest.width()) text += fmt::format(R"("parent": "{}", )", id_of(number - forest.width()));
    text += fmt::format(R"("components": {{"Transform": {{"position": {}, "rotation": [{}, {}, {}, {}], "scale": {}}})",
                        json_of(position), rotation.x, rotation.y, rotation.z, rotation.w, json_of(scale));
    if (forest.moving) {
      text += fmt::format(R"(, "Velocity": {{"linear": {}, "angular": {}}})", json_of(velocity(number).linear),
                          json_of(velocity(number).angular));
    }
    return text + "}";
  };
  const std::string name = fmt::format("forest-{}-{}-{}", forest.entities, forest.levels, forest.moving);
  World world;
  check(world.load(check(Content::open(bakery.baked({name, {}, forest.entities, entity}))), kScene));
  return world;
}

// With `touch`, every Transform counts as written in every frame.
Sample kiln_frames(World world, int frames, bool touch) {
  Schedule schedule = builtin_systems();
  if (touch) schedule.add("touch", [](std::span<Transform> /*transforms*/) {});
  // Or the baked values would pass for computed ones.
  check(world.each([](Transform& /*local*/, WorldTransform& placed) { placed = {}; }));

  Sample sample{seconds_per_frame(frames, [&] { check(schedule.run(world, kDelta)); })};
  check(world.each([&](const WorldTransform& placed) {
    sample.result += digest_matrix({placed.x_axis, placed.y_axis, placed.z_axis, placed.position});
  }));
  return sample;
}

void move(Node& local, const Velocity& by) {
  local.position += by.linear * kDelta;
  const float speed = glm::length(by.angular);
  if (speed > 0) local.rotation = glm::normalize(glm::angleAxis(speed * kDelta, by.angular / speed) * local.rotation);
}

// These fill `world` column by column: GCC builds a returned matrix on the stack, and stalls on copying it.
void place_root(const Node& local, glm::mat4x3& world) {
  const glm::mat3 turn = glm::mat3_cast(local.rotation);
  world[0] = turn[0] * local.scale.x;
  world[1] = turn[1] * local.scale.y;
  world[2] = turn[2] * local.scale.z;
  world[3] = local.position;
}

void place_child(const Node& local, const glm::mat4x3& parent, glm::mat4x3& world) {
  const glm::mat3 turn = glm::mat3_cast(local.rotation);
  const glm::mat3 axes(parent[0], parent[1], parent[2]);
  world[0] = axes * (turn[0] * local.scale.x);
  world[1] = axes * (turn[1] * local.scale.y);
  world[2] = axes * (turn[2] * local.scale.z);
  world[3] = axes * local.position + parent[3];
}

// GCC would otherwise leave GLM's functions as calls.
[[gnu::flatten]] Sample glm_frames(const Forest& forest) {
  const std::size_t count = forest.entities;
  const std::size_t roots = forest.width();
  std::vector<Node> locals(count);
  std::vector<Velocity> velocities(forest.moving ? count : 0);
  std::vector<std::size_t> parents(count);
  std::vector<glm::mat4x3> worlds(count);
  for (std::size_t row = 0; row < count; ++row) locals[row] = node(row);
  for (std::size_t row = 0; row < velocities.size(); ++row) velocities[row] = velocity(row);
  for (std::size_t row = roots; row < count; ++row) parents[row] = row - roots;

  Sample sample{seconds_per_frame(kFramesInCache, [&] {
    for (std::size_t row = 0; row < velocities.size(); ++row) move(locals[row], velocities[row]);
    for (std::size_t row = 0; row < roots; ++row) place_root(locals[row], worlds[row]);
    for (std::size_t row = roots; row < count; ++row) place_child(locals[row], worlds[parents[row]], worlds[row]);
  })};
  for (const glm::mat4x3& world : worlds) sample.result += digest_matrix(world);
  return sample;
}

Comparison beside_glm(const std::string& name, Forest forest, std::optional<Target> target) {
  return {"systems/" + name,
          {"GLM " + name, [=](Bakery&) { return glm_frames(forest); }},
          {"Kiln " + name, [=](Bakery& bakery) { return kiln_frames(load(bakery, forest), kFramesInCache, true); }},
          target,
          1e-5};
}

Side full_frames(std::string name, bool touch) {
  return {std::move(name), [touch](Bakery& bakery) {
            return kiln_frames(load(bakery, {.entities = bakery.entities(), .levels = 4}), kFullFrames, touch);
          }};
}

}  // namespace

std::vector<Comparison> system_comparisons(std::size_t entities) {
  return {
      beside_glm("place_roots", {}, at_least(3)),
      beside_glm("place_children", {.levels = 4}, at_least(3)),
      beside_glm("place_all_roots", {.entities = entities}, std::nullopt),
      beside_glm("place_all", {.entities = entities, .levels = 4}, std::nullopt),
      beside_glm("motion", {.moving = true}, std::nullopt),
      {"systems/nothing_moved", full_frames("nothing moved", false), full_frames("all moved", true), at_most(0.01)},
  };
}

}  // namespace kiln::bench
