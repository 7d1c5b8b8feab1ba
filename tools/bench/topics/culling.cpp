// Frustum culling through the schedule, beside the loop that one would write with GLM.
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <random>

#include "bakery.hpp"
#include "comparison.hpp"
#include "kiln/transform.hpp"
#include "kiln/world.hpp"

namespace kiln::bench {
namespace {

constexpr int kCullingFrames = 10;
constexpr Camera kCamera{.yfov = 1, .aspect_ratio = 16.F / 9, .znear = 0.1F, .zfar = 400};

struct Scenery {
  std::vector<WorldTransform> worlds;
  std::vector<LocalBounds> bounds;
};

// Boxes all round a camera at the origin, in cells of 64 neighbours, as a baked level has them.
Scenery scatter_boxes(std::size_t count) {
  std::minstd_rand dice(1);  // NOLINT(cert-msc51-cpp): both sides need the same boxes
  const auto within = [&](float reach) { return reach * (static_cast<float>(dice() % 2001) / 1000 - 1); };
  Scenery scenery;
  Vec3 cell(0);
  for (std::size_t number = 0; number < count; ++number) {
    if (number % 64 == 0) cell = Vec3{within(400), 0, within(400)};
    const float angle = within(3);
    scenery.worlds.push_back(to_world({.position = cell + Vec3{within(32), within(4), within(32)},
                                       .rotation = {0, std::sin(angle), 0, std::cos(angle)}}));
    scenery.bounds.push_back({Vec3(-1, 0, -1), Vec3{2 + within(1), 2 + within(1), 1}});
  }
  return scenery;
}

Sample cull_in_kiln(const Scenery& scenery) {
  World world;
  world.create(Transform{}, kCamera, Viewport{});
  for (std::size_t row = 0; row < scenery.worlds.size(); ++row)
    world.create(scenery.worlds[row], scenery.bounds[row], MeshInstance{}, InView{});
  Schedule schedule = builtin_systems();
  Sample sample{seconds_per_frame(kCullingFrames, [&] { check(schedule.run(world, 1)); })};
  check(world.each([&](const InView& /*view*/, const LocalBounds& bounds) { sample.result += bounds.max.x; }));
  return sample;
}

// As Kiln does, it starts with the plane that last ruled a box out.
bool plainly_sees(const std::array<Vec4, 6>& planes, const WorldTransform& world, const LocalBounds& bounds,
                  std::size_t& next) {
  const Vec3 middle = (bounds.min + bounds.max) * 0.5F;
  const Vec3 half = (bounds.max - bounds.min) * 0.5F;
  const Vec3 center = world.x_axis * middle.x + world.y_axis * middle.y + world.z_axis * middle.z + world.position;
  for (std::size_t left = planes.size(); left != 0; --left, next = next + 1 != planes.size() ? next + 1 : 0) {
    const Vec4& plane = planes[next];
    const Vec3 normal(plane);
    const float reach = std::abs(glm::dot(normal, world.x_axis)) * half.x +
                        std::abs(glm::dot(normal, world.y_axis)) * half.y +
                        std::abs(glm::dot(normal, world.z_axis)) * half.z;
    if (glm::dot(normal, center) + plane.w + reach < 0) return false;
  }
  return true;
}

// Unlike Kiln, it chooses no level of detail and looks for no mirror.
[[gnu::flatten]] Sample cull_plainly(const Scenery& scenery) {
  const float up = std::tan(kCamera.yfov / 2);
  const float across = up * kCamera.aspect_ratio;
  const std::array planes = {Vec4(1, 0, -across, 0), Vec4(-1, 0, -across, 0),        Vec4(0, 1, -up, 0),
                             Vec4(0, -1, -up, 0),    Vec4(0, 0, -1, -kCamera.znear), Vec4(0, 0, 1, kCamera.zfar)};
  std::vector<std::uint8_t> seen(scenery.worlds.size());
  Sample sample{seconds_per_frame(kCullingFrames, [&] {
    for (std::size_t row = 0, plane = 0; row < seen.size(); ++row)
      seen[row] = plainly_sees(planes, scenery.worlds[row], scenery.bounds[row], plane) ? 1 : 0;
  })};
  for (std::size_t row = 0; row < seen.size(); ++row) sample.result += seen[row] != 0 ? scenery.bounds[row].max.x : 0;
  return sample;
}

}  // namespace

std::vector<Comparison> culling_comparisons(std::size_t entities) {
  const auto beside_glm = [](const std::string& name, std::size_t count, std::optional<Target> target) {
    return Comparison{"culling/" + name,
                      {"GLM " + name, [=](Bakery&) { return cull_plainly(scatter_boxes(count)); }},
                      {"Kiln " + name, [=](Bakery&) { return cull_in_kiln(scatter_boxes(count)); }},
                      target,
                      1e-4};
  };
  return {beside_glm("in_cache", 4096, at_least(3)), beside_glm("all", entities, std::nullopt)};
}

}  // namespace kiln::bench
