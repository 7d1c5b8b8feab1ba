// Tells what happens, a line at a time.
#pragma once

#include <kiln/port.hpp>
#include <string_view>
#include <vector>

#include "ordinary/sights.hpp"

namespace town {

class Narrator {
 public:
  explicit Narrator(kiln::Port& port);
  Narrator(const Narrator&) = delete;

  // How things stand around the player.
  void describe() const;

 private:
  void tell(std::string_view subject, std::string_view news) const;

  const Sights& sights_;
  std::vector<kiln::Connection> subscriptions_;
};

}  // namespace town
