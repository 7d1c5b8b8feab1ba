// Stands in for a person at the controls. It goes by the town's clock, so it plays on from any save.
#pragma once

#include <kiln/port.hpp>

#include "ordinary/sights.hpp"

namespace town {

class Walk {
 public:
  static constexpr double kSeconds = 180;

  explicit Walk(kiln::Port& port);

  // Before each frame.
  void update();

 private:
  kiln::Port& port_;
  const Sights& sights_;
  kiln::Connection controls_;
};

}  // namespace town
