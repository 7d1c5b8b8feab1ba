// A parallel loop for tasks that are long, and that may throw.
#pragma once

#include <cstddef>
#include "kiln/function_ref.hpp"

namespace kiln::baker {

// Calls task(index) for each index, in parallel. If some throw, the others still finish, and one is rethrown.
void in_parallel(std::size_t count, FunctionRef<void(std::size_t)> task);

}  // namespace kiln::baker
