#include "ordinary/game_flow.hpp"

#include "messages.hpp"

namespace breakout {

GameFlow::GameFlow(kiln::Port& port) : port_(port) {
  const auto on = [&](auto handler) { connections_.push_back(port.on(handler)); };
  on([this](const kiln::Added<Match>& event) {
    match_ = event.value;
    stage_ = Stage::Serving;
  });
  on([this](const kiln::Changed<Match>& event) { match_ = event.value; });
  on([this](const kiln::Added<Brick>&) { ++bricks_; });
  on([this](const kiln::Removed<Brick>&) {
    if (--bricks_ == 0) stage_ = Stage::Won;
  });
  on([this](const BallLost& event) { stage_ = event.lives_left > 0 ? Stage::Serving : Stage::Lost; });
  port.send(NewGame{});
}

void GameFlow::press() {
  if (stage_ == Stage::Serving) {
    port_.send(Serve{});
    stage_ = Stage::Playing;
  } else if (is_over()) {
    port_.send(NewGame{});
    stage_ = Stage::Loading;
  }
}

std::string GameFlow::status() const {
  const char* const stages[] = {"loading", "ready to serve", "playing", "level cleared", "game over"};
  return std::string(stages[static_cast<int>(stage_)]) + ": score " + std::to_string(match_.score) + ", lives " +
         std::to_string(match_.lives) + ", bricks " + std::to_string(bricks_);
}

}  // namespace breakout
