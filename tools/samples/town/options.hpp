#pragma once

#include <kiln/result.hpp>
#include <optional>
#include <span>
#include <string>

namespace town {

inline constexpr const char* kUsage = "usage: kiln-town [--restore FILE] [--until SECONDS] [--save FILE]";

struct Options {
  std::optional<std::string> restore;
  std::optional<double> until;  // by the town's clock
  std::optional<std::string> save;
};

kiln::Result<Options> parse_options(std::span<char* const> words);

}  // namespace town
