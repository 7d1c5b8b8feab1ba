#include "window/cell_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "window/widgets.hpp"

namespace kiln::view {
namespace {

constexpr float kMapHeight = 170;
constexpr ImU32 kMapColor = IM_COL32(16, 18, 22, 255);
constexpr ImU32 kLoadedColor = IM_COL32(70, 160, 90, 255);
constexpr ImU32 kUnloadedColor = IM_COL32(70, 74, 82, 255);
constexpr ImU32 kCameraColor = IM_COL32(255, 200, 60, 255);

// Between the world and the screen.
struct MapScale {
  DVec3 camera;
  ImVec2 middle;
  double pixels_per_metre;

  ImVec2 pixel_at(double x, double z) const {
    return {middle.x + static_cast<float>((x - camera.x) * pixels_per_metre),
            middle.y + static_cast<float>((z - camera.z) * pixels_per_metre)};
  }

  DVec3 point_at(ImVec2 pixel) const {
    return camera + DVec3(pixel.x - middle.x, 0, pixel.y - middle.y) / pixels_per_metre;
  }
};

// Gives a line for each section that is under the pointer.
std::vector<std::string> draw_cells(const StreamedScene& scene, const MapScale& scale) {
  std::vector<std::string> lines;
  // Sections of several groups can share a cell, which counts as loaded if any is.
  for (const bool is_loaded : {false, true}) {
    for (const SectionInfo& section : scene.cells()) {
      const auto [x, z, size] = *section.cell;
      const ImVec2 low = scale.pixel_at(x * size, z * size);
      const ImVec2 high = scale.pixel_at((x + 1.0) * size, (z + 1.0) * size);
      if (!ImGui::IsRectVisible(low, high) || scene.is_loaded(section) != is_loaded) continue;
      const float gap = high.x - low.x > 4 ? 1 : 0;
      ImGui::GetWindowDrawList()->AddRectFilled(low, {high.x - gap, high.y - gap},
                                                is_loaded ? kLoadedColor : kUnloadedColor);
      if (!ImGui::IsMouseHoveringRect(low, high)) continue;
      lines.push_back(fmt::format("{}: {}, {}", section.name, cli::count_of(section.entity_count, "entity"),
                                  cli::size_text(section.size)));
    }
  }
  return lines;
}

void draw_camera(const FlyCamera& camera, const MapScale& scale, double radius) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircle(scale.middle, static_cast<float>(radius * scale.pixels_per_metre), kCameraColor);
  list.AddCircleFilled(scale.middle, 3, kCameraColor);
  const DVec3 nose = camera.position - DVec3(std::sin(camera.yaw), 0, std::cos(camera.yaw)) * (radius / 2);
  list.AddLine(scale.middle, scale.pixel_at(nose.x, nose.z), kCameraColor);
}

}  // namespace

void show_cell_map(Stage& stage) {
  const StreamedScene& scene = stage.scene();
  const double radius = *scene.radius();
  const bool is_clicked = ImGui::InvisibleButton("map", {std::max(ImGui::GetContentRegionAvail().x, 1.F), kMapHeight});
  const bool is_hovered = ImGui::IsItemHovered();
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const double shown_metres = std::max(3.5 * radius, 4 * scene.cells().front().cell->size);
  const MapScale scale{
      stage.camera().position, {(low.x + high.x) / 2, (low.y + high.y) / 2}, kMapHeight / shown_metres};

  ImGui::PushClipRect(low, high, true);
  ImGui::GetWindowDrawList()->AddRectFilled(low, high, kMapColor);
  const std::vector<std::string> lines = draw_cells(scene, scale);
  draw_camera(stage.camera(), scale, radius);
  ImGui::PopClipRect();

  if (is_hovered && !lines.empty()) {
    ImGui::BeginTooltip();
    for (const std::string& line : lines) show_text(line);
    ImGui::EndTooltip();
  }
  if (is_clicked) stage.fly().position = scale.point_at(ImGui::GetIO().MousePos);
}

}  // namespace kiln::view
