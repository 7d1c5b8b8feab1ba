// The screen and the keyboard.
#pragma once

#include <kiln/result.hpp>

#include "messages.hpp"
#include "ordinary/game_flow.hpp"

struct SDL_Renderer;
struct SDL_Window;

namespace breakout {

class Window {
 public:
  Window() = default;
  Window(const Window&) = delete;
  ~Window();

  kiln::Result<> open();

  // False once the player has quit.
  bool read_keys(GameFlow& flow);
  Steering steering() const;

  void draw(const CourtView& court, const GameFlow& flow) const;

 private:
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
};

}  // namespace breakout
