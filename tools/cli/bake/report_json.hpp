// What `bake --json` prints.
#pragma once

#include <string>

#include "kiln/baker/bake.hpp"

namespace kiln::cli {

// One line.
std::string report_json(const baker::BakeReport& report, bool explain, bool has_farm);

}  // namespace kiln::cli
