// How long each part of a frame takes, averaged over the last few.
#pragma once

#include <string>
#include <vector>

#include "kiln/timeline.hpp"

namespace kiln::view {

class SystemTimes {
 public:
  // A system's spans on all threads are summed.
  void add(const Timeline& frame, float frame_seconds);
  void show() const;

 private:
  struct Part {
    std::string name;
    double seconds = 0;
  };

  std::vector<Part> parts_;  // in the order in which they first ran
  double frame_seconds_ = 0;
  double frames_ = 0;
};

}  // namespace kiln::view
