// Takes the player from a serve to a win or a loss, and to the next game.
#pragma once

#include <kiln/port.hpp>
#include <string>
#include <vector>

#include "breakout.hpp"

namespace breakout {

class GameFlow {
 public:
  enum class Stage { Loading, Serving, Playing, Won, Lost };

  explicit GameFlow(kiln::Port& port);

  // The one button: it serves, or starts again.
  void press();

  Stage stage() const { return stage_; }
  bool is_over() const { return stage_ == Stage::Won || stage_ == Stage::Lost; }
  const Match& match() const { return match_; }
  std::string status() const;

 private:
  kiln::Port& port_;
  Stage stage_ = Stage::Loading;
  Match match_;
  int bricks_ = 0;
  std::vector<kiln::Connection> connections_;
};

}  // namespace breakout
