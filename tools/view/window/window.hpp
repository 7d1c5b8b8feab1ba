// An SDL window, whose OpenGL 4.3 context is current for as long as it lives.
#pragma once

#include <glm/ext/vector_int2.hpp>
#include <memory>
#include <string>

struct SDL_Window;

namespace kiln::view {

class Window {
 public:
  // Throws Failure where there is no display, or no such context.
  Window(const std::string& title, glm::ivec2 size);

  glm::ivec2 size() const;
  void present() const;

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();
  };

  Video video_;
  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace kiln::view
