#include "arguments/merge_arguments.hpp"

namespace kiln::cli {

void describe(CLI::App& /*app*/, MergeCommand& /*command*/) {}

}  // namespace kiln::cli
