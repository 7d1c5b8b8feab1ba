// `kiln export`, apart from the parsing of arguments.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "baked_output.hpp"
#include "failure.hpp"

namespace kiln::cli {

struct ExportCommand {
  SceneAddress address;
  std::filesystem::path output;
  std::optional<std::string> clip;
  std::optional<float> time;
};

ExitStatus execute(const ExportCommand& command);

}  // namespace kiln::cli
