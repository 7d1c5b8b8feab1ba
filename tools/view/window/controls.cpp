#include "window/controls.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

#include "console/streams.hpp"

namespace kiln::view {
namespace {

constexpr double kRadiansPerPixel = 0.004;
constexpr double kSpeedPerNotch = 1.25;
constexpr double kShiftSpeed = 4;

void look_through_next(Stage& stage) {
  const std::vector<Entity> cameras = stage.cameras();
  if (cameras.empty()) return;
  const auto current = std::ranges::find(cameras, stage.followed());
  stage.look_through(cameras.end() - current > 1 ? current[1] : cameras.front());
}

void press(Controls& controls, SDL_Keycode key, Stage& stage) {
  if (key == SDLK_ESCAPE) controls.wants_to_quit = true;
  if (key == SDLK_SPACE) controls.is_paused = !controls.is_paused;
  if (key == SDLK_TAB) controls.shows_panels = !controls.shows_panels;
  if (key == SDLK_f) stage.frame(stage.world().find(stage.selected, 0));
  if (key == SDLK_c) look_through_next(stage);
  if (key == SDLK_p) cli::print_data(stage.report());
}

}  // namespace

void Controls::hear(const SDL_Event& event, Stage& stage, bool is_over_panel) {
  if (event.type == SDL_QUIT) {
    wants_to_quit = true;
  } else if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
    press(*this, event.key.keysym.sym, stage);
  } else if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_RMASK) != 0) {
    stage.fly().turn(-event.motion.xrel * kRadiansPerPixel, -event.motion.yrel * kRadiansPerPixel);
  } else if (event.type == SDL_MOUSEWHEEL && !is_over_panel) {
    stage.multiply_speed(std::pow(kSpeedPerNotch, event.wheel.y));
  } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT && !is_over_panel) {
    stage.selected = stage.world().link_of(stage.renderer().pick({event.button.x, event.button.y}));
  }
}

void Controls::fly(Stage& stage, float delta) const {
  // By their places, so that they are under the same fingers on any keyboard.
  const Uint8* held = SDL_GetKeyboardState(nullptr);
  const DVec3 way(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A], held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q],
                  held[SDL_SCANCODE_S] - held[SDL_SCANCODE_W]);
  if (way == DVec3(0)) return;
  const double haste = (SDL_GetModState() & KMOD_SHIFT) != 0 ? kShiftSpeed : 1;
  stage.fly().move(way * (stage.camera().speed * haste * delta));
}

}  // namespace kiln::view
