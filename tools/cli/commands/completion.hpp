// `kiln completion`, apart from the parsing of arguments.
#pragma once

#include <string>

#include "completion/outline.hpp"
#include "failure.hpp"

namespace kiln::cli {

struct CompletionCommand {
  std::string shell;
  ProgramOutline program;
};

ExitStatus execute(const CompletionCommand& command);

}  // namespace kiln::cli
