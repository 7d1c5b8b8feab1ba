// `kiln bake` and `kiln check`, apart from the parsing of arguments.
#pragma once

#include <filesystem>

#include "cache_choice.hpp"
#include "failure.hpp"
#include "kiln/baker/bake.hpp"
#include "rebake/depfile.hpp"

namespace kiln::cli {

struct BakeCommand {
  baker::BakeOptions options;  // but for the cache, which `cache` and the environment decide
  CacheChoice cache;
  std::filesystem::path trace;
  DepfilePaths depfile;
  bool explain = false;
  bool watch = false;
  bool json = false;
};

// A bake with no output.
struct CheckCommand {
  BakeCommand bake;
};

ExitStatus execute(const BakeCommand& command);
ExitStatus execute(const CheckCommand& command);

}  // namespace kiln::cli
