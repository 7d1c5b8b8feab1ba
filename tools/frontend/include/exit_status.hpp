// The body of a program's main().
#pragma once

#include "failure.hpp"
#include "kiln/function_ref.hpp"

namespace kiln::cli {

// Runs the command, and prints as an error whatever it throws.
int exit_status_of(FunctionRef<ExitStatus()> command);

}  // namespace kiln::cli
