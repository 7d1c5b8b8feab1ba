#include "import/json/gltf_optics.hpp"

#include <fmt/core.h>

#include <cmath>

#include "import/gltf_rules.hpp"

namespace kiln::baker {
namespace {

using rapidjson::Value;

// An object's numbers, none of which may be negative.
struct Magnitudes {
  const Value* object;
  std::string place;
  GltfReport& report;

  void read(const char* key, float& value) const {
    const float written = value_at(object, key, value);
    if (written >= 0) {
      value = written;
    } else {
      report.warning(fmt::format("{}.{}", place, key),
                     fmt::format("it must not be negative, and is taken as {}", value));
    }
  }
};

Camera parse_camera(const Value& written, const std::string& place, GltfReport& report) {
  const std::string type(value_at<std::string_view>(&written, "type", ""));
  const Magnitudes lens{find_member(&written, type), fmt::format("{}.{}", place, type), report};
  if (lens.object == nullptr) report.error(place, fmt::format("\"{}\" is missing", type));

  Camera camera;
  lens.read("znear", camera.znear);
  lens.read("zfar", camera.zfar);
  if (type == "perspective") {
    lens.read("yfov", camera.yfov);
    lens.read("aspectRatio", camera.aspect_ratio);
    return camera;
  }
  camera.projection = Projection::Orthographic;
  camera.ymag = value_at(lens.object, "ymag", camera.ymag);
  const float ratio = std::abs(value_at(lens.object, "xmag", 0.0F) / camera.ymag);
  camera.aspect_ratio = std::isfinite(ratio) ? ratio : 0;
  return camera;
}

Light parse_light(const Value& written, const std::string& place, GltfReport& report) {
  Light light{.type = choice_at(&written, "type", kLightTypes, LightType::Point)};
  const std::span<const Value> color = elements_at(&written, "color");
  for (int i = 0; i < std::ssize(color); ++i) light.color[i] = std::max(color[i].GetFloat(), 0.0F);
  const Magnitudes own{&written, place, report};
  own.read("intensity", light.intensity);
  own.read("range", light.range);
  const Magnitudes cone{find_member(&written, "spot"), place + ".spot", report};
  cone.read("innerConeAngle", light.inner_cone_angle);
  cone.read("outerConeAngle", light.outer_cone_angle);
  return light;
}

}  // namespace

std::vector<Camera> parse_cameras(const Value& root, GltfReport& report) {
  std::vector<Camera> cameras;
  for (const Value& written : elements_at(&root, "cameras")) {
    cameras.push_back(parse_camera(written, fmt::format("cameras[{}]", cameras.size()), report));
  }
  return cameras;
}

std::vector<Light> parse_lights(const Value& root, GltfReport& report) {
  std::vector<Light> lights;
  for (const Value& written : elements_at(extension_of(root, "KHR_lights_punctual"), "lights")) {
    lights.push_back(
        parse_light(written, fmt::format("extensions.KHR_lights_punctual.lights[{}]", lights.size()), report));
  }
  return lights;
}

}  // namespace kiln::baker
