// Reads a glTF 2.0 model, as JSON or as a GLB, with the buffers and images that it names.
#pragma once

#include <optional>
#include <string>

#include "import/raw_model.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

// The file's bytes say which form it has, not its name. Nothing if there was an error.
std::optional<RawModel> import_model(const std::string& path, Inputs& inputs, Diagnostics& diagnostics);

// An image file on its own. Nothing if there was an error.
std::optional<RawImage> import_image_file(const std::string& path, Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
