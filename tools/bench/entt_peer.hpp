// The crowd in EnTT, which is optional: without it these sides say that they are absent.
#pragma once

#include <cstddef>

#include "comparison.hpp"

namespace kiln::bench {

// snapshot_loader, from an archive that is in memory already, and then one frame.
Side entt_load_and_first_frame(std::size_t entities);

// A frame over an owning group.
Side entt_frame(std::size_t entities);

}  // namespace kiln::bench
