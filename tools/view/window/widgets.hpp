// What the panels are made of. ImGui takes most strings as formats or labels, in which % and ## mean something, so text
// that users wrote goes through these.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

#include "console/wording.hpp"

namespace kiln::view {

enum class PanelSide { Left, Right };

// Keeps the next window in a top corner, and no taller than the screen.
inline void place_panel(PanelSide side, float width) {
  constexpr float kMargin = 8;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({side == PanelSide::Left ? kMargin : screen.x - kMargin - width, kMargin});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - 2 * kMargin});
}

inline void show_text(std::string_view text) {
  ImGui::TextUnformatted(cli::without_controls(text).c_str());
}

// `widget` is given a label that shows nothing, and the text follows it. Gives what the widget does.
template <class Widget>
bool with_label(std::string_view text, Widget widget) {
  ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(text)));
  const bool result = widget("##widget");
  ImGui::PopID();
  ImGui::SameLine();
  show_text(text);
  return result;
}

inline bool show_choice(std::string_view text, bool is_chosen) {
  return with_label(text, [&](const char* label) { return ImGui::RadioButton(label, is_chosen); });
}

}  // namespace kiln::view
