// Checks that a file's nodes form trees, and puts them in order. Nothing here recurses, so depth has no limit.
#pragma once

#include <string_view>
#include <vector>

#include "import/gltf_document.hpp"
#include "import/gltf_report.hpp"
#include "import/raw_model.hpp"

namespace kiln::baker {

// "/" separates ids, and "." is a prefab's root.
inline bool is_valid_id(std::string_view id) {
  return !id.empty() && id != "." && id.find('/') == std::string_view::npos;
}

// A node that the scene lists although it has a parent outside the scene becomes a root, and stays where it was.
std::vector<RawNode> import_nodes(const GltfDocument& document, GltfReport& report);

}  // namespace kiln::baker
