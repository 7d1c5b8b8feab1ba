// A Python program that is given as text, and talks in lines. It is killed when this is destroyed.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace kiln::baker {

class PythonProcess {
 public:
  // If it cannot be started, it behaves as one that has ended. It does not inherit the shared cache's secrets.
  PythonProcess(const std::string& python, std::string_view source, const std::atomic<bool>* cancel);
  PythonProcess(const PythonProcess&) = delete;
  ~PythonProcess();

  // The line goes out during the reads that follow.
  void send(std::string_view line) { unsent_.append(line).push_back('\n'); }

  // Nothing if it has ended, stays silent for that long, or the bake is cancelled.
  std::optional<std::string> read_line(std::chrono::milliseconds patience);

 private:
  const std::atomic<bool>* cancel_;
  pid_t process_ = 0;
  int socket_ = -1;
  std::string unsent_;
  std::string unread_;
};

}  // namespace kiln::baker
