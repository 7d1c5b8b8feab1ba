#pragma once

namespace kiln::detail {

// The calling thread keeps its share of the cores, but does not push the game's aside when it wakes.
void run_in_background();

}  // namespace kiln::detail
