// The data of project/model.gltf, as plain numbers: whatever a fuzzer makes of them is valid JSON.
#pragma once

#include <string>
#include <string_view>

#include "fuzz/file_map.hpp"

namespace kiln::fuzz {

enum class Meshopt { Without, With };

// Tables of views and of accessors, and then the buffer.
std::string model_data(Meshopt meshopt);

// Completes the project's model with any bytes in that form.
void put_model_data(std::string_view data, FileMap& project);

}  // namespace kiln::fuzz
