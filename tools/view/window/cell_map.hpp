// The cells around the camera from above, with -Z at the top. A click moves the camera there.
#pragma once

#include "stage/stage.hpp"

namespace kiln::view {

// The scene must have a radius.
void show_cell_map(Stage& stage);

}  // namespace kiln::view
