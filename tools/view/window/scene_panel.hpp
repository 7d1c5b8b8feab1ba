// The panel on the left: streaming, counts, timings, settings and keys.
#pragma once

#include "stage/stage.hpp"
#include "window/controls.hpp"
#include "window/system_times.hpp"

namespace kiln::view {

void show_scene_panel(Stage& stage, Controls& controls, const SystemTimes& times);

}  // namespace kiln::view
