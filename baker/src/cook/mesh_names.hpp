// The names by which scenes address a model's meshes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cook/unique_names.hpp"
#include "import/raw_model.hpp"

namespace kiln::baker {

// Namesakes are told apart by their shapes, and then by their materials, whose unique names these are.
std::vector<std::string> mesh_names(std::span<const RawMesh> meshes, std::span<const NameRequest> requests,
                                    std::span<const std::string> material_names);

}  // namespace kiln::baker
