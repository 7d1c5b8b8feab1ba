// What the keys and the mouse do.
#pragma once

#include <string_view>

#include "stage/stage.hpp"

union SDL_Event;

namespace kiln::view {

inline constexpr std::string_view kControlsHelp[][2] = {
    {"W A S D", "fly"},     {"Q E", "down, up"},     {"Shift", "faster"},        {"Wheel", "speed"},
    {"Right drag", "look"}, {"Click", "select"},     {"F", "frame it, or all"},  {"C", "next camera"},
    {"Space", "pause"},     {"P", "print the view"}, {"Tab", "hide the panels"}, {"Esc", "quit"},
};

struct Controls {
  bool is_paused = false;
  bool shows_panels = true;
  bool wants_to_quit = false;

  // Between frames, since a click picks from the last picture.
  void hear(const SDL_Event& event, Stage& stage, bool is_over_panel);

  // For the keys that are held.
  void fly(Stage& stage, float delta) const;
};

}  // namespace kiln::view
