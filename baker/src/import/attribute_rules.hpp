// Makes a primitive's attributes what RawPrimitive promises, as far as only one thing can be meant.
#pragma once

#include <cstdint>
#include <string>

#include "import/gltf_report.hpp"
#include "import/raw_mesh.hpp"

namespace kiln::baker {

// `place` is the primitive's. False after an error.
bool settle_attributes(RawPrimitive& primitive, const std::string& place, GltfReport& report);

struct WeightSurvey {
  std::int32_t largest_joint = -1;  // that a vertex follows; -1 if there are no joints
  bool sum_to_one = true;           // for each vertex, with none negative
};

WeightSurvey survey_weights(const RawPrimitive& primitive);

}  // namespace kiln::baker
