// Beeps at each bounce. It is silent where there is no sound device.
#pragma once

#include <cstdint>
#include <kiln/port.hpp>

namespace breakout {

class Speaker {
 public:
  explicit Speaker(kiln::Port& port);
  ~Speaker();

 private:
  void beep(int hertz) const;

  std::uint32_t device_ = 0;
  kiln::Connection bounces_;
};

}  // namespace breakout
