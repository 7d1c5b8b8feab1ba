// The window's frames, until it is closed.
#pragma once

#include <string>

#include "view_options.hpp"

namespace kiln::view {

// Throws Failure.
void show_window(Content content, const std::string& scene, const cli::ViewOptions& options);

}  // namespace kiln::view
