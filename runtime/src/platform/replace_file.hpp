#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "kiln/result.hpp"

namespace kiln::detail {

// After a kill or a power cut the file has its old bytes or these. They are written under the name `unfinished` first,
// at which writers take turns.
Result<> replace_file(const std::string& path, const std::string& unfinished, std::span<const std::byte> bytes);

}  // namespace kiln::detail
