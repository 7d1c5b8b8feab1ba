// Reads a file whose content is needed, which a Git LFS pointer does not have.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include "source/diagnostics.hpp"
#include "source/inputs.hpp"

namespace kiln::baker {

// The error's message is a whole one for a diagnostic about that file, or empty as for Inputs::read().
Result<Bytes> read_whole(std::string_view path, Inputs& inputs);

// The same, but it reports the error.
std::optional<Bytes> read_file(const std::string& path, Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
