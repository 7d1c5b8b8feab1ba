// `kiln cache`, apart from the parsing of arguments.
#pragma once

#include "cache_choice.hpp"
#include "failure.hpp"

namespace kiln::cli {

struct CacheCommand {
  enum class Action { Stats, Trim };

  Action action = Action::Stats;
  CacheChoice cache;
  bool json = false;
};

ExitStatus execute(const CacheCommand& command);

}  // namespace kiln::cli
