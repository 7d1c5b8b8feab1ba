// `kiln work`, apart from the parsing of arguments.
#pragma once

#include <string>
#include <vector>

#include "cache_choice.hpp"
#include "failure.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::cli {

struct WorkCommand {
  baker::BakeOptions options;
  std::vector<std::string> tickets;
  CacheChoice cache;
};

ExitStatus execute(const WorkCommand& command);

}  // namespace kiln::cli
