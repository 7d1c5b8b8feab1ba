#include "window/window.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <glm/common.hpp>

#include "environment.hpp"
#include "failure.hpp"

namespace kiln::view {
namespace {

[[noreturn]] void fail_to_open(std::string_view cause) {
  throw cli::Failure(fmt::format("cannot open a window: {}; --screenshot FILE.png needs no display", cause));
}

}  // namespace

Window::Video::Video() {
  // Left to itself, SDL falls back on a window that nobody can see.
  if (cli::environment("SDL_VIDEODRIVER").empty()) {
    const bool has_x11 = !cli::environment("DISPLAY").empty();
    const bool has_wayland = !cli::environment("WAYLAND_DISPLAY").empty();
    if (!has_x11 && !has_wayland) fail_to_open("neither DISPLAY nor WAYLAND_DISPLAY is set");
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, has_wayland ? "x11,wayland" : "x11", SDL_HINT_OVERRIDE);
  }
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) fail_to_open(fmt::format("the display does not answer ({})", SDL_GetError()));
}

Window::Video::~Video() {
  SDL_Quit();
}

Window::Window(const std::string& title, glm::ivec2 size)
    : window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.x, size.y,
                                 SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE));
  if (window_) context_.reset(SDL_GL_CreateContext(window_.get()));
  if (!context_) fail_to_open(fmt::format("the display has no OpenGL 4.3 ({})", SDL_GetError()));
  SDL_GL_SetSwapInterval(1);
}

glm::ivec2 Window::size() const {
  glm::ivec2 size;
  SDL_GL_GetDrawableSize(window_.get(), &size.x, &size.y);
  return glm::max(size, 1);
}

void Window::present() const {
  SDL_GL_SwapWindow(window_.get());
}

}  // namespace kiln::view
