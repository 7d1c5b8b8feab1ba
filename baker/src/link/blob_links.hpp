// Checks a blob's links, once the scenes that they lead into are resolved.
#pragma once

#include "link/link.hpp"
#include "resolve/blob_file.hpp"

namespace kiln::baker {

void check_links(const CookedBlob& blob, Scenes& scenes, Diagnostics& diagnostics);

}  // namespace kiln::baker
