// Draws a scene's cells from above, shaded by their sizes.
#pragma once

#include <span>
#include <string>

#include "kiln/content.hpp"

namespace kiln::cli {

// One figure for each group and size of cell. Empty if no section is a cell.
std::string cell_maps_html(std::span<const SectionInfo> sections);

}  // namespace kiln::cli
