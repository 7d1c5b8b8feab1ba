// A file's buffer views and accessors. An animated character has thousands, so they are read without tinygltf.
#pragma once

#include <vector>

#include "import/gltf_document.hpp"
#include "import/json/gltf_json.hpp"

namespace kiln::baker {

// `root` has been checked.
std::vector<GltfView> parse_views(const rapidjson::Value& root);
std::vector<GltfAccessor> parse_accessors(const rapidjson::Value& root);

}  // namespace kiln::baker
