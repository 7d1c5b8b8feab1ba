// Ctrl-C, SIGTERM and SIGHUP during a bake. The first asks the bake to stop, and the process then dies by that signal,
// so that a shell or a build tool stops too. A second one, or a step that goes on too long, ends it without waiting.
#pragma once

#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <string_view>
#include <thread>

namespace kiln::cli {

// Only one may exist at a time. A signal that the process was started to ignore, as by nohup, stays ignored.
class Interruption {
 public:
  explicit Interruption(std::filesystem::path output);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  // Ends the process if a signal has come.
  ~Interruption();

  // For BakeOptions::cancel.
  static const std::atomic<bool>& flag();

  // Once the flag is set. Prints the message in the place of the progress bar.
  [[noreturn]] static void end_process(std::string_view message);

 private:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP};

  std::array<struct sigaction, kSignals.size()> former_{};
  std::thread watchdog_;
};

}  // namespace kiln::cli
