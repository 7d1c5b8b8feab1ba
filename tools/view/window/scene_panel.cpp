#include "window/scene_panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "window/cell_map.hpp"
#include "window/widgets.hpp"

namespace kiln::view {
namespace {

constexpr float kScenePanelWidth = 250;

void show_streaming(Stage& stage) {
  StreamedScene& scene = stage.scene();
  if (scene.radius()) {
    show_cell_map(stage);
    auto radius = static_cast<float>(*scene.radius());
    const auto cell = static_cast<float>(scene.cells().front().cell->size);
    if (ImGui::SliderFloat("radius", &radius, cell / 2, 32 * cell, "%.0f m", ImGuiSliderFlags_Logarithmic))
      scene.set_radius(radius);
  }
  // A copy, since a switch rebuilds the scene's.
  for (const auto& [group, was_on] : std::map(scene.groups())) {
    bool is_on = was_on;
    if (with_label(group, [&](const char* label) { return ImGui::Checkbox(label, &is_on); }))
      scene.set_group(group, is_on);
  }
  const StreamProgress progress = scene.streamer().progress();
  show_text(fmt::format("{} of {}, {}", progress.loaded, cli::count_of(progress.wanted, "section"),
                        cli::size_text(scene.streamer().totals().memory)));
  if (progress.failed != 0) show_text(fmt::format("{} failed: see the terminal", progress.failed));
}

void show_counts(Stage& stage) {
  const DrawCounts counts = stage.renderer().counts();
  const std::pair<std::string_view, std::uint64_t> rows[] = {{"entities", stage.world().entity_count()},
                                                             {"instances", counts.instances},
                                                             {"draws", counts.draws},
                                                             {"triangles", counts.triangles},
                                                             {"meshes", counts.meshes},
                                                             {"textures", counts.textures}};
  for (const auto& [name, count] : rows) show_text(fmt::format("{:<12}{:>12}", name, cli::with_commas(count)));
}

void show_settings(Stage& stage, Controls& controls) {
  ImGui::Checkbox("paused", &controls.is_paused);
  ImGui::Checkbox("shadows", &stage.lighting_settings.shadows);
  ImGui::Checkbox("only the scene's lights", &stage.lighting_settings.only_own_lights);
  ImGui::SliderFloat("exposure", &stage.lighting_settings.exposure, 0.001F, 100, "%.3f", ImGuiSliderFlags_Logarithmic);
  ImGui::SliderFloat("LOD error", &stage.lod_error, 0, 100, "%.1f px", ImGuiSliderFlags_Logarithmic);
}

void show_cameras(Stage& stage) {
  const DVec3 at = stage.camera().position;
  show_text(fmt::format("at {:.6g}, {:.6g}, {:.6g}", at.x, at.y, at.z));
  show_text(fmt::format("flies at {:.3g} m/s", stage.camera().speed));
  if (ImGui::RadioButton("free", !stage.followed())) stage.fly();
  for (const Entity camera : stage.cameras()) {
    if (show_choice(stage.world().id_of(camera), camera == stage.followed())) stage.look_through(camera);
  }
}

}  // namespace

void show_scene_panel(Stage& stage, Controls& controls, const SystemTimes& times) {
  constexpr ImGuiTreeNodeFlags kOpen = ImGuiTreeNodeFlags_DefaultOpen;
  place_panel(PanelSide::Left, kScenePanelWidth);
  if (ImGui::Begin("WASD flies, right drag looks###Scene", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
    ImGui::PushItemWidth(kScenePanelWidth / 2);
    if (ImGui::CollapsingHeader("Sections", kOpen)) show_streaming(stage);
    if (ImGui::CollapsingHeader("Counts", kOpen)) show_counts(stage);
    if (ImGui::CollapsingHeader("Timings", kOpen)) times.show();
    if (ImGui::CollapsingHeader("Cameras")) show_cameras(stage);
    if (ImGui::CollapsingHeader("Settings")) show_settings(stage, controls);
    if (ImGui::CollapsingHeader("Keys")) {
      for (const auto& [key, action] : kControlsHelp) show_text(fmt::format("{:<12}{}", key, action));
    }
    ImGui::PopItemWidth();
  }
  ImGui::End();
}

}  // namespace kiln::view
