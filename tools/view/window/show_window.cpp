#include "window/show_window.hpp"

#include <SDL.h>

#include <algorithm>
#include <thread>

#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "stage/stage.hpp"
#include "window/controls.hpp"
#include "window/entity_panel.hpp"
#include "window/gui_input.hpp"
#include "window/gui_painter.hpp"
#include "window/scene_panel.hpp"
#include "window/system_times.hpp"
#include "window/window.hpp"

namespace kiln::view {
namespace {

// After a stall the camera should not leap; and where nothing waits for the display, frames should not spin.
constexpr float kLongestStep = 0.25F;
constexpr double kShortestFrame = 1.0 / 250;

void hear_events(GuiInput& gui, Controls& controls, Stage& stage) {
  SDL_PumpEvents();
  SDL_Event event;
  const auto next = [&](SDL_eventaction action) {
    return SDL_PeepEvents(&event, 1, action, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1;
  };
  while (next(SDL_PEEKEVENT) && gui.can_hear(event) && next(SDL_GETEVENT)) {
    gui.hear(event);
    controls.hear(event, stage, controls.shows_panels && gui.has_mouse());
  }
}

}  // namespace

void show_window(Content content, const std::string& scene, const cli::ViewOptions& options) {
  const Window window(cli::printable(scene) + " - Kiln", {options.width, options.height});
  Stage stage(std::move(content), scene, options);
  GuiInput gui;
  const GuiPainter painter;
  Controls controls;
  SystemTimes times;

  for (float last_frame = 0; !controls.wants_to_quit;) {
    const cli::Stopwatch frame;
    const float delta = std::min(last_frame, kLongestStep);
    const glm::ivec2 size = window.size();
    gui.begin_frame(size, delta);
    if (controls.shows_panels) {
      show_scene_panel(stage, controls, times);
      show_entity_panel(stage);
    }
    controls.fly(stage, delta);
    stage.scene().take_new_bake();

    Timeline timeline;
    stage.advance(controls.is_paused ? 0 : delta, size, &timeline);
    const Timeline::Clock::time_point drawing = Timeline::Clock::now();
    stage.draw().copy_to_window();
    timeline.add("drawing", drawing);
    painter.paint();
    window.present();

    std::this_thread::sleep_for(std::chrono::duration<double>(kShortestFrame - frame.seconds()));
    hear_events(gui, controls, stage);
    last_frame = static_cast<float>(frame.seconds());
    times.add(timeline, last_frame);
  }
  if (options.json) cli::print_data(stage.report());
}

}  // namespace kiln::view
