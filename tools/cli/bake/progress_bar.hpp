// A bake's progress, on one line of standard error. It shows only on a terminal, and is erased at the end.
#pragma once

#include <optional>

#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::cli {

class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Cheap to call often: it draws a few times a second.
  void show(baker::Progress progress);

 private:
  bool visible_ = messages_reach_terminal();
  std::optional<Stopwatch> since_drawn_;
};

}  // namespace kiln::cli
