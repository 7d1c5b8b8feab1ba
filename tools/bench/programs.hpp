// Runs other programs, for comparisons between whole commands.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace kiln::bench {

// A program, which is looked for on the PATH, and its arguments.
using CommandLine = std::vector<std::string>;

bool is_on_path(const std::string& program);

// Keeps that many running until all are done. Discards what they print, and throws if one fails.
void run_programs(std::span<const CommandLine> commands, std::size_t at_a_time);

}  // namespace kiln::bench
