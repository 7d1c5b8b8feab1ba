#include "arguments/rewrite_arguments.hpp"

namespace kiln::cli {

void describe(CLI::App& /*app*/, FmtCommand& /*command*/) {}

void describe(CLI::App& /*app*/, MvCommand& /*command*/) {}

}  // namespace kiln::cli
