// `kiln merge`, apart from the parsing of arguments.
#pragma once

#include <filesystem>
#include <string>

#include "failure.hpp"
#include "kiln/baker/merge.hpp"

namespace kiln::cli {

struct MergeCommand {
  std::filesystem::path base;
  std::filesystem::path ours;
  std::filesystem::path theirs;
  std::filesystem::path output;  // if empty, `ours`
  std::string name;              // what messages call the file, if its versions are temporary files
  baker::MergeOptions options;
};

ExitStatus execute(const MergeCommand& command);

}  // namespace kiln::cli
