#include "bridge/streaming.hpp"

#include <kiln/components.hpp>
#include "messages.hpp"
#include "town.hpp"

namespace town {

kiln::Module streaming_module(kiln::Streamer& streamer, kiln::Instance scene) {
  const kiln::ViewerId viewer = streamer.add_viewer({.load_radius = 20, .unload_radius = 28});
  const auto stream = [&streamer, scene, viewer](kiln::World& world) {
    streamer.move_viewer(viewer, world.get<kiln::Transform>(world.singleton<Player>())->position);
    streamer.set_group(scene, "night", world.get_singleton<Sun>()->has_set);
    // Without a display, frames outrun any disk, so this waits. A game calls update() with a budget instead.
    streamer.finish();
  };
  return {.name = "streaming", .needs = {"daylight", "player"}, .systems = [stream](kiln::Schedule& schedule) {
            schedule.add("stream", {.phase = kiln::Phase::Early}, stream);
          }};
}

void announce_sections(kiln::World& world) {
  world.on_section([&world](const kiln::SectionEvent& section) {
    SectionStreamed event{.has_come = section.kind == kiln::SectionEvent::Kind::Loaded};
    event.name.assign(section.section);
    world.emit(event);
  });
}

}  // namespace town
