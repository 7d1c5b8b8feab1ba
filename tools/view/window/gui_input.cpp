#include "window/gui_input.hpp"

#include <SDL.h>
#include <imgui.h>

#include <algorithm>

namespace kiln::view {
namespace {

bool is_left_button(const SDL_Event& event) {
  return (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
         event.button.button == SDL_BUTTON_LEFT;
}

}  // namespace

GuiInput::GuiInput() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;  // or it would leave a file in the current folder
  io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
  ImGui::GetStyle().WindowRounding = 4;
}

GuiInput::~GuiInput() {
  ImGui::DestroyContext();
}

bool GuiInput::can_hear(const SDL_Event& event) const {
  const bool acts_on_what_is_under = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL;
  return !has_clicked_ && !(has_moved_ && acts_on_what_is_under);
}

void GuiInput::hear(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (event.type == SDL_MOUSEMOTION) {
    io.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
    has_moved_ = true;
  } else if (event.type == SDL_MOUSEWHEEL) {
    io.MouseWheel += static_cast<float>(event.wheel.y);
  } else if (is_left_button(event)) {
    io.MouseDown[0] = event.type == SDL_MOUSEBUTTONDOWN;
    has_clicked_ = true;
  }
}

void GuiInput::begin_frame(glm::ivec2 size, float delta) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
  io.DeltaTime = std::max(delta, 1e-6F);
  ImGui::NewFrame();
  has_moved_ = has_clicked_ = false;
}

bool GuiInput::has_mouse() const {
  return ImGui::GetIO().WantCaptureMouse;
}

}  // namespace kiln::view
