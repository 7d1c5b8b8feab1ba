#include "ordinary/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <glm/common.hpp>
#include <string>
#include <string_view>

namespace breakout {

constexpr int kPixels = 640;

Window::~Window() {
  if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_Quit();
}

kiln::Result<> Window::open() {
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(kPixels, kPixels, SDL_WINDOW_RESIZABLE, &window_, &renderer_) != 0)
    return kiln::Error{kiln::ErrorCode::Io, std::string("cannot open a window: ") + SDL_GetError()};
  // Without a display, SDL falls back on a window that nobody can see or close.
  if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen")
    return kiln::Error{kiln::ErrorCode::Io, "there is no display; kiln-breakout-scripted needs none"};
  SDL_RenderSetLogicalSize(renderer_, kPixels, kPixels);
  return {};
}

bool Window::read_keys(GameFlow& flow) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Keycode pressed = event.type == SDL_KEYDOWN && event.key.repeat == 0 ? event.key.keysym.sym : 0;
    if (event.type == SDL_QUIT || pressed == SDLK_ESCAPE) return false;
    if (pressed == SDLK_SPACE) flow.press();
  }
  return true;
}

Steering Window::steering() const {
  const Uint8* is_down = SDL_GetKeyboardState(nullptr);
  return {.direction = static_cast<float>(is_down[SDL_SCANCODE_RIGHT] - is_down[SDL_SCANCODE_LEFT])};
}

void Window::draw(const CourtView& court, const GameFlow& flow) const {
  const Shape walls = court.walls();
  const float scale = kPixels / std::max({2 * walls.half_size.x, 2 * walls.half_size.y, 1.F});
  const auto fill = [&](const Shape& shape) {
    const glm::vec<4, Uint8> color = glm::clamp(shape.color, 0.F, 1.F) * 255.F;
    const SDL_FRect rectangle{kPixels * 0.5F + (shape.centre.x - shape.half_size.x) * scale,
                              kPixels - (shape.centre.y + shape.half_size.y) * scale, 2 * shape.half_size.x * scale,
                              2 * shape.half_size.y * scale};
    SDL_SetRenderDrawColor(renderer_, color.x, color.y, color.z, 255);
    SDL_RenderFillRectF(renderer_, &rectangle);
  };

  SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
  SDL_RenderClear(renderer_);
  fill({walls.centre, walls.half_size, {0.07F, 0.08F, 0.12F, 1}});
  for (const Shape& brick : court.bricks()) fill(brick);
  fill(court.paddle());
  fill(court.ball());
  for (int life = 0; life < flow.match().lives; ++life) {
    const kiln::Vec2 corner = walls.centre + walls.half_size * kiln::Vec2(-1, 1);
    fill({corner + kiln::Vec2(0.6F * static_cast<float>(life + 1), -0.6F), {0.15F, 0.15F}, {0.5F, 0.5F, 0.6F, 1}});
  }
  SDL_RenderPresent(renderer_);

  const std::string title = "Breakout (arrows, space) - " + flow.status();
  if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
}

}  // namespace breakout
