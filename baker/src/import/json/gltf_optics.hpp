// A file's cameras and punctual lights, as components.
#pragma once

#include <vector>

#include "import/json/gltf_json.hpp"
#include "kiln/components.hpp"

namespace kiln::baker {

// `root` has been checked. A number that glTF forbids is replaced by its default, with a warning.
std::vector<Camera> parse_cameras(const rapidjson::Value& root, GltfReport& report);
std::vector<Light> parse_lights(const rapidjson::Value& root, GltfReport& report);

}  // namespace kiln::baker
