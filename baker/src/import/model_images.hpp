// Reads the images of a model, and gives the warnings about its materials and their use of them.
#pragma once

#include <optional>
#include <vector>

#include "import/gltf_data.hpp"
#include "import/raw_material.hpp"

namespace kiln::baker {

// Every image must be there, but only those that a material uses must be in a format that Kiln knows.
std::vector<std::optional<RawImage>> import_images(const GltfDocument& document, GltfData& data, GltfReport& report);

}  // namespace kiln::baker
