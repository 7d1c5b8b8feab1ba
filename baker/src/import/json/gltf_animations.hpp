// Joins each channel of a file's animations to its sampler. A character has thousands, so they are read without
// tinygltf.
#pragma once

#include <vector>

#include "import/gltf_document.hpp"
#include "import/json/gltf_json.hpp"

namespace kiln::baker {

// `root` has been checked.
std::vector<GltfAnimation> parse_animations(const rapidjson::Value& root, GltfReport& report);

}  // namespace kiln::baker
