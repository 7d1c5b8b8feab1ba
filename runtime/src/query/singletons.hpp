#pragma once

#include "ecs/store.hpp"

namespace kiln::detail {

// See World::singleton().
Entity find_singleton(Store& store, const ComponentLayout& layout);

}  // namespace kiln::detail
