// `kiln merge`, apart from the parsing of arguments.
#pragma once

#include "failure.hpp"

namespace kiln::cli {

struct MergeCommand {};

ExitStatus execute(const MergeCommand& command);

}  // namespace kiln::cli
