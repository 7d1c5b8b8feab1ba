#pragma once

#include <string>

#include "kiln/result.hpp"

namespace kiln::detail {

// From errno.
Error system_error(const std::string& name);

}  // namespace kiln::detail
