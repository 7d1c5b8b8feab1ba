// `kiln run`, apart from the parsing of arguments.
#pragma once

#include <filesystem>

#include "baked_output.hpp"
#include "failure.hpp"
#include "run/fly_options.hpp"
#include "run/frames.hpp"

namespace kiln::cli {

struct RunCommand {
  SceneAddress address;
  Frames frames;
  unsigned jobs = 0;
  std::filesystem::path trace;
  bool dump = false;
  bool trust = false;
  bool watch = false;
  FlyOptions fly;
};

ExitStatus execute(const RunCommand& command);

}  // namespace kiln::cli
