#pragma once

#include "ecs/store.hpp"

namespace kiln::detail {

// See World::check_invariants().
Result<> check_invariants(Store& store);

}  // namespace kiln::detail
