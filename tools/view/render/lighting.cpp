#include "render/lighting.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

namespace kiln::view {
namespace {

constexpr float kDaylight = 3;  // lux that make a white surface about white, at an exposure of 1
constexpr Vec3 kSunColor{1, 0.95F, 0.86F};
constexpr Vec3 kSunDirection{0.36F, -0.7333F, -0.5768F};

constexpr int kShadowMapSide = 2048;
constexpr float kLeastShadowReach = 32;

bool is_directional(const PlacedLight& placed) {
  return placed.light.type == LightType::Directional;
}

// In lux, but as if a point light were at least `nearest` away.
float brightness_at(const PlacedLight& placed, Vec3 point, float nearest) {
  const Vec3 color = placed.light.color;
  const float strength = placed.light.intensity * std::max({color.x, color.y, color.z});
  const float distance = std::max(glm::distance(placed.position, point), nearest);
  return is_directional(placed) ? strength : strength / (distance * distance);
}

// Whether it could light much of the sphere, by its range and its cone.
bool reaches(const PlacedLight& placed, Vec3 middle, float radius) {
  const Light& light = placed.light;
  const float distance = glm::distance(placed.position, middle);
  if (is_directional(placed)) return true;
  if (light.range > 0 && light.range < std::max(distance - radius, radius)) return false;
  if (light.type == LightType::Point || distance <= radius) return true;
  const float cosine = std::clamp(glm::dot(placed.direction, middle - placed.position) / distance, -1.F, 1.F);
  return std::acos(cosine) - std::asin(radius / distance) < light.outer_cone_angle;
}

std::vector<PlacedLight> lights_in(World& world) {
  std::vector<PlacedLight> lights;
  world.each(Query().without<Hidden>(), [&](const Light& light, const WorldTransform& place) {
    const PlacedLight placed{light, place.position, -glm::normalize(place.z_axis)};
    const bool is_aimed = light.type == LightType::Point || std::isfinite(placed.direction.x);
    const float brightness = brightness_at(placed, place.position, 1);
    if (is_aimed && brightness > 0 && std::isfinite(brightness)) lights.push_back(placed);
  });
  return lights;
}

void bring_to_daylight(std::vector<PlacedLight>& lights, Vec3 middle, float radius) {
  float total = 0;
  for (const PlacedLight& placed : lights) {
    if (reaches(placed, middle, radius / 2)) total += brightness_at(placed, middle, radius / 2);
  }
  if (total > kDaylight) {
    for (PlacedLight& placed : lights) placed.light.intensity *= kDaylight / total;
  } else if (std::ranges::none_of(lights, is_directional)) {
    lights.push_back({.light = {.type = LightType::Directional, .color = kSunColor, .intensity = kDaylight - total},
                      .direction = kSunDirection});
  }
}

// One map covers a small scene whole. In a large one it covers what is ahead, the more the higher the eye is.
Viewpoint shadow_viewpoint(Vec3 direction, const Viewpoint& eye, const Box& scene, Vec3 middle, float radius) {
  const Vec3 at = eye.place.position;
  const float away = glm::distance(at, glm::clamp(at, scene.min, scene.max));
  const float reach = std::exp2(std::ceil(std::log2(std::max(kLeastShadowReach, 2 * away))));
  WorldTransform place = looking_along(Vec3(0), direction);
  if (radius > reach) {
    radius = reach;
    middle = at - eye.place.z_axis * (0.75F * reach);
    // In steps of whole texels, or edges would crawl as the eye moves.
    const float texel = 2 * radius / kShadowMapSide;
    for (const Vec3 axis : {place.x_axis, place.y_axis}) middle -= axis * std::fmod(glm::dot(middle, axis), texel);
  }
  place.position = middle - direction * (3 * radius);
  return {.camera = {.projection = Projection::Orthographic, .ymag = radius, .znear = 0, .zfar = 5 * radius},
          .place = place,
          .size = glm::ivec2(kShadowMapSide)};
}

}  // namespace

Lighting choose_lighting(World& world, const Viewpoint& eye, const Box& scene, const LightingSettings& settings) {
  const Vec3 middle = (scene.min + scene.max) / 2.F;
  const float radius = 0.6F * glm::distance(scene.min, scene.max);  // with room for what moves
  Lighting lighting{
      .lights = lights_in(world), .sky = settings.only_own_lights ? 0.F : 1.F, .exposure = settings.exposure};
  std::vector<PlacedLight>& lights = lighting.lights;
  if (!settings.only_own_lights) bring_to_daylight(lights, middle, radius);

  std::ranges::stable_sort(lights, std::ranges::greater(), [&](const PlacedLight& placed) {
    return std::pair(is_directional(placed), brightness_at(placed, eye.place.position, 1));
  });
  lights.resize(std::min(lights.size(), kMostLights));
  if (settings.shadows && !lights.empty() && is_directional(lights.front()))
    lighting.shadow = shadow_viewpoint(lights.front().direction, eye, scene, middle, radius);
  return lighting;
}

}  // namespace kiln::view
