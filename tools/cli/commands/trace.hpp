// `kiln trace`, apart from the parsing of arguments.
#pragma once

#include <filesystem>
#include <string>

#include "failure.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::cli {

struct TraceCommand {
  baker::BakeOptions options;
  std::filesystem::path scene;
  std::string id;
  bool json = false;
};

ExitStatus execute(const TraceCommand& command);

}  // namespace kiln::cli
