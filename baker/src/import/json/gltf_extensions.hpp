// The extensions that Kiln knows, and what they add to a file's buffers, meshes and nodes.
#pragma once

#include <span>
#include <string_view>

#include "import/gltf_document.hpp"
#include "import/json/gltf_json.hpp"

namespace kiln::baker {

// Refuses by name those that Kiln cannot read.
void check_required_extensions(std::span<const std::string_view> names, GltfReport& report);

// `root` has been checked, and `document` has its core parts.
void parse_extensions(const rapidjson::Value& root, GltfDocument& document);

}  // namespace kiln::baker
