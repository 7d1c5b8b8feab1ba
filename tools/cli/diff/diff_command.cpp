#include "diff/diff_command.hpp"

namespace kiln::cli {

ExitStatus execute(const DiffCommand& /*command*/) {
  throw Failure("this command is not built yet");
}

}  // namespace kiln::cli
