// Hot reload, with its messages.
#pragma once

#include <chrono>
#include <string>

#include "kiln/world.hpp"

namespace kiln::cli {

class NewBakes {
 public:
  // May be called in every frame. If there has been a bake, the world takes it, `content` becomes it, and this is true.
  bool take(World& world, Content& content);

 private:
  std::chrono::steady_clock::time_point next_look_;
  std::string last_error_;  // a bake that cannot be taken is tried again and again, and reported once
};

}  // namespace kiln::cli
