// Reads a glTF 2.0 model, as JSON or as a GLB, with the buffers and images that it names.
#pragma once

#include <optional>
#include <string>

#include "import/raw_model.hpp"
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// The file's bytes say which form it has, not its name. Nothing if there was an error.
std::optional<RawModel> import_model(const std::string& path, Inputs& inputs, Diagnostics& diagnostics);

// A model's nodes as they are written, with their places and exact numbers.
struct ModelJson {
  JsonDocument document;
  std::vector<JsonValue> nodes;
};

// For a model that import_model() has accepted.
std::optional<ModelJson> read_model_json(const std::string& path, Inputs& inputs, Diagnostics& diagnostics);

// An image file on its own. Nothing if there was an error.
std::optional<RawImage> import_image_file(const std::string& path, Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
