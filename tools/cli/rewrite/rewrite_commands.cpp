#include "rewrite/rewrite_commands.hpp"

namespace kiln::cli {

ExitStatus execute(const FmtCommand& /*command*/) {
  throw Failure("this command is not built yet");
}

ExitStatus execute(const MvCommand& /*command*/) {
  throw Failure("this command is not built yet");
}

}  // namespace kiln::cli
