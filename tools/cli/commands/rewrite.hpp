// `kiln fmt` and `kiln mv`, apart from the parsing of arguments.
#pragma once

#include "failure.hpp"
#include "kiln/baker/rewrite.hpp"

namespace kiln::cli {

struct FmtCommand {
  baker::FormatOptions options;
};

struct MvCommand {
  baker::MoveOptions options;
};

ExitStatus execute(const FmtCommand& command);
ExitStatus execute(const MvCommand& command);

}  // namespace kiln::cli
