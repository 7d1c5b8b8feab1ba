// Chooses a frame's lights. A scene's own may be of any strength, or missing, so by default they are dimmed to daylight
// if they are brighter, and a sun makes up what they lack.
#pragma once

#include <optional>
#include <vector>

#include "kiln/meshes.hpp"
#include "kiln/world.hpp"
#include "render/viewpoint.hpp"

namespace kiln::view {

inline constexpr std::size_t kMostLights = 32;

struct LightingSettings {
  bool only_own_lights = false;  // as they are, with no sun or sky
  bool shadows = true;
  float exposure = 1;
};

struct PlacedLight {
  Light light;
  Vec3 position{0};
  Vec3 direction{0, 0, -1};  // in which it shines
};

struct Lighting {
  std::vector<PlacedLight> lights;  // the brightest as seen from the eye, directional ones first
  float sky = 0;
  float exposure = 1;
  std::optional<Viewpoint> shadow;  // the first light's view of what is near the eye
};

// `scene` is the box around all that may be drawn.
Lighting choose_lighting(World& world, const Viewpoint& eye, const Box& scene, const LightingSettings& settings);

}  // namespace kiln::view
