// Runs other programs, for comparisons between whole commands.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "comparison.hpp"
#include "folder_state.hpp"

namespace kiln::bench {

// A program, which is looked for on the PATH, and its arguments.
using CommandLine = std::vector<std::string>;

bool is_on_path(const std::string& program);

// Linux counts a parent's peak memory in its child's. So programs are started by a copy of this process, which this
// makes: call it while the process is small and has one thread. They get the environment and folder of that moment.
void start_launcher();

// Keeps that many running until all are done, and throws if one fails. Appends their standard output to `output`, and
// discards their standard error. Gives the largest peak resident set among them, in bytes. For one thread at a time.
std::size_t run_programs(std::span<const CommandLine> commands, std::size_t at_a_time,
                         const std::filesystem::path& output = "/dev/null");

// The same, for their time and that peak.
inline Sample time_programs(std::span<const CommandLine> commands, std::size_t at_a_time,
                            const std::filesystem::path& output = "/dev/null") {
  Sample sample;
  sample.cost =
      seconds_for([&] { sample.peak_bytes = static_cast<double>(run_programs(commands, at_a_time, output)); });
  return sample;
}

inline void run_program(const CommandLine& command, const std::filesystem::path& output = "/dev/null") {
  run_programs({&command, 1}, 1, output);
}

inline Sample time_program(const CommandLine& command, const std::filesystem::path& output = "/dev/null") {
  return time_programs({&command, 1}, 1, output);
}

// Once nothing is left to write in `folder`.
inline double seconds_to_run(const CommandLine& command, const std::filesystem::path& folder) {
  settle(folder);
  return time_program(command).cost;
}

}  // namespace kiln::bench
