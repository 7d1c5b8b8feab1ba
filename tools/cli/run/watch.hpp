// `kiln run --watch`.
#pragma once

#include "baked_output.hpp"
#include "run/frames.hpp"

namespace kiln::cli {

// Runs frames in real time, and has the world take each new bake. Gives the content that it ended with.
Content run_watching(LoadedWorld& loaded, Content content, const Frames& frames);

}  // namespace kiln::cli
