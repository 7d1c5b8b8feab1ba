#include "merge/merge_command.hpp"

namespace kiln::cli {

ExitStatus execute(const MergeCommand& /*command*/) {
  throw Failure("this command is not built yet");
}

}  // namespace kiln::cli
