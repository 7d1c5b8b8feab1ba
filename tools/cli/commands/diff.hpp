// `kiln diff`, apart from the parsing of arguments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cache_choice.hpp"
#include "failure.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::cli {

struct DiffCommand {
  std::vector<std::string> operands;  // OLD and NEW, or what git gives to its driver
  bool git_driver = false;
  bool json = false;
  bool markdown = false;
  std::optional<bool> colour;  // by default, on a terminal
  bool resolved = false;
  bool all = false;
  std::string target;
  CacheChoice cache;
  const baker::CustomBakers* custom = nullptr;
};

ExitStatus execute(const DiffCommand& command);

}  // namespace kiln::cli
