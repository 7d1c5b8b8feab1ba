// Why the steps of a bake ran, for `--explain`.
#pragma once

#include <string>
#include <vector>

#include "kiln/baker/bake.hpp"

namespace kiln::cli {

// By kind and subject, so that the order does not depend on the threads.
std::vector<const baker::StepReport*> steps_that_ran(const baker::BakeReport& report);

// A line for each: "cook model kits/wall.glb: kits/wall.bin changed".
std::string explanation(const baker::BakeReport& report);

}  // namespace kiln::cli
