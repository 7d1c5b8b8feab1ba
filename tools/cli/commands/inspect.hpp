// `kiln inspect`, apart from the parsing of arguments.
#pragma once

#include <cstdint>
#include <filesystem>

#include "baked_output.hpp"
#include "failure.hpp"
#include "run/frames.hpp"

namespace kiln::cli {

struct InspectCommand {
  SceneAddress address;
  std::filesystem::path output;  // empty or "-" for standard output
  bool all = false;
  bool json = false;
  bool html = false;
  bool worksheet = false;
  std::uint32_t frames = kDefaultFrames;
};

ExitStatus execute(const InspectCommand& command);

}  // namespace kiln::cli
