// What Kiln does about each extension that a glTF file requires.
#pragma once

#include <span>
#include <string_view>

#include "import/gltf_report.hpp"

namespace kiln::baker {

// Refuses by name those that Kiln cannot read, and warns once if leaving some out changes how the model looks.
void check_required_extensions(std::span<const std::string_view> names, GltfReport& report);

}  // namespace kiln::baker
