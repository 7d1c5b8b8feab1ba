#include "arguments/diff_arguments.hpp"

namespace kiln::cli {

void describe(CLI::App& /*app*/, DiffCommand& /*command*/) {}

}  // namespace kiln::cli
