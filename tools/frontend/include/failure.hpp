// How a command ends.
#pragma once

#include <stdexcept>
#include <string>

#include "kiln/result.hpp"

namespace kiln::cli {

enum class ExitStatus { Done = 0, Failed = 1, WrongUsage = 2, Unreadable = 2 };  // Unreadable: for diff and merge

// Thrown by a command that cannot go on. The command line prints the message, and exits with the status.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& message, ExitStatus status = ExitStatus::Failed)
      : std::runtime_error(message), status_(status) {}

  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

inline void throw_if_failed(const Result<>& result) {
  if (!result) throw Failure(result.error().message);
}

}  // namespace kiln::cli
