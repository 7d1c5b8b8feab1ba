// `kiln pack`, apart from the parsing of arguments.
#pragma once

#include <string>
#include <vector>

#include "baked_output.hpp"
#include "failure.hpp"
#include "kiln/baker/pack.hpp"

namespace kiln::cli {

struct PackCommand {
  BakedAddress baked;
  std::vector<std::string> base;  // a pack or a folder, then its patches
  baker::PackOptions options;
};

ExitStatus execute(const PackCommand& command);

}  // namespace kiln::cli
