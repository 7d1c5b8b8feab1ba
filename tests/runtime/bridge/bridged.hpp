// A world, a schedule and their bridge, with a list of what handlers have heard.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "kiln/bridge.hpp"
#include "runtime/game_project.hpp"

namespace kiln::test {

struct Bridged {
  explicit Bridged(WorldOptions options = {}) : world(std::move(options)) {}

  // What was heard during one more frame.
  std::vector<std::string> frame() {
    EXPECT_TRUE(succeeded(bridge.run(1)));
    return std::exchange(heard, {});
  }

  template <class... Values>
  void note(fmt::format_string<Values...> format, Values&&... values) {
    heard.push_back(fmt::format(format, std::forward<Values>(values)...));
  }

  World world;
  Schedule schedule;
  Bridge bridge{world, schedule};
  Port& port = bridge;
  std::vector<std::string> heard;
};

struct Ping {
  int number = 0;
};

struct Pong {
  char letter = 0;
};

}  // namespace kiln::test
