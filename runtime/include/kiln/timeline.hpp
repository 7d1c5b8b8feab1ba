// What ran when, and on which thread. Give one to Schedule::run() for the frames of interest.
#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace kiln {

class Timeline {
 public:
  using Clock = std::chrono::steady_clock;

  struct Span {
    std::string name;
    std::size_t thread = 0;  // from zero, as they were first seen
    Clock::time_point begin;
    Clock::time_point end;
  };

  // Adds a span on this thread that ends now. Safe from several threads, so a game can add its own; but not
  // while the two functions below run.
  void add(std::string_view name, Clock::time_point begin);

  const std::vector<Span>& spans() const { return spans_; }

  // In the Trace Event format, which Perfetto and chrome://tracing open.
  std::string to_json() const;

 private:
  std::mutex mutex_;
  std::vector<Span> spans_;
  std::vector<std::size_t> threads_;  // the hashes of their ids
};

}  // namespace kiln
