// How each node draws its mesh: with which skin and morph weights, or at which GPU instances.
#pragma once

#include "import/gltf_data.hpp"
#include "import/raw_model.hpp"

namespace kiln::baker {

// The model has its nodes, meshes and skins.
void import_instances(const GltfDocument& document, GltfData& data, GltfReport& report, RawModel& model);

}  // namespace kiln::baker
