// Makes a primitive's attributes what RawPrimitive promises, as far as only one thing can be meant.
#pragma once

#include <cstdint>
#include <string>

#include "import/gltf_report.hpp"
#include "import/raw_mesh.hpp"

namespace kiln::baker {

// `place` is the primitive's. False after an error.
bool settle_attributes(RawPrimitive& primitive, const std::string& place, GltfReport& report);

// The largest joint that a vertex follows, or -1 if there are no joints. Warns of weights that do not sum to one.
std::int32_t survey_weights(const RawPrimitive& primitive, const std::string& place, GltfReport& report);

}  // namespace kiln::baker
