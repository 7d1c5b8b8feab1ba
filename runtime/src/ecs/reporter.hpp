// Columns are checked when they are first used, deep inside a frame, where nobody can be handed an error. They are
// reported here instead.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string_view>
#include <utility>

#include "kiln/result.hpp"

namespace kiln::detail {

// Safe to use from several threads.
class Reporter {
 public:
  explicit Reporter(std::function<void(std::string_view)> log) : log_(std::move(log)) {}

  void note(std::string_view message) {
    const std::lock_guard lock(mutex_);
    if (log_) log_(message);
  }

  void fault(const Error& error) {
    note(error.message);
    const std::lock_guard lock(mutex_);
    if (faulted_) return;
    first_ = error;
    faulted_ = true;
  }

  // For an error that is also returned, in a result that the caller may drop.
  Error keep(Error error) {
    fault(error);
    return error;
  }

  Result<> status() const { return faulted_ ? Result<>(first_) : Result<>(); }

  // Not while another thread asks for the status.
  void clear() { faulted_ = false; }

 private:
  std::function<void(std::string_view)> log_;
  std::mutex mutex_;
  Error first_;
  std::atomic<bool> faulted_ = false;
};

}  // namespace kiln::detail
