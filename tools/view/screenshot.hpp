// --screenshot: one picture, with no display.
#pragma once

#include <string>

#include "view_options.hpp"

namespace kiln::view {

// Throws Failure, and then writes nothing.
void take_screenshot(Content content, const std::string& scene, const cli::ViewOptions& options);

}  // namespace kiln::view
