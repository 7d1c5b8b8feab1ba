// Gathers what glTF spreads over materials, textures, samplers and their extensions.
#pragma once

#include <vector>

#include "import/raw_material.hpp"

namespace tinygltf {
struct Material;
struct Sampler;
struct Texture;
}  // namespace tinygltf

namespace kiln::baker {

// The JSON that these came from must have passed check_gltf_json().
RawMaterial to_raw_material(const tinygltf::Material& material, const std::vector<tinygltf::Texture>& textures,
                            const std::vector<tinygltf::Sampler>& samplers);

}  // namespace kiln::baker
