// Dear ImGui's context, and what it hears of the mouse. The panels take no typing, so keys are left to the camera.
#pragma once

#include <glm/ext/vector_int2.hpp>

union SDL_Event;

namespace kiln::view {

class GuiInput {
 public:
  GuiInput();
  GuiInput(const GuiInput&) = delete;
  GuiInput& operator=(const GuiInput&) = delete;
  ~GuiInput();

  // Whether it has room for another event before the next frame. ImGui sees a button's state once in a frame, so a
  // press and its release must come in different ones, and the pointer must be in place a frame before the press.
  bool can_hear(const SDL_Event& event) const;
  void hear(const SDL_Event& event);

  void begin_frame(glm::ivec2 size, float delta);

  // As of the last frame.
  bool has_mouse() const;

 private:
  bool has_moved_ = false;
  bool has_clicked_ = false;
};

}  // namespace kiln::view
