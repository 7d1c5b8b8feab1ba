// The examples of docs/streaming.md and docs/saves.md.
#include <chrono>
#include <kiln/saves.hpp>
#include <kiln/streamer.hpp>
#include <kiln/world.hpp>

#include "pages.hpp"

using namespace std::chrono_literals;

namespace {

int play(const kiln::Content& content) {
  kiln::World world;
  const kiln::ListenerId listener = world.on_section([](const kiln::SectionEvent& event) {
    std::cout << (event.kind == kiln::SectionEvent::Kind::Loaded ? "+" : "-") << event.section << '\n';
  });

  kiln::Schedule schedule = kiln::builtin_systems();
  kiln::Streamer streamer(world, {.memory_budget = 512 << 20});
  streamer.prepare_for(schedule);
  const auto land = streamer.open(content, "land.scene.json");
  if (!land) return fail(land.error());

  const kiln::ViewerId player =
      streamer.add_viewer({.position = {10, 0, 10}, .load_radius = 200, .unload_radius = 250});
  streamer.finish();  // behind a loading screen

  world.write<game::Health>(world.find("chest"))->hp = 0;
  const kiln::DVec3 position(1000, 0, 10);
  while (!streamer.is_loaded(*land, "15,0") || streamer.is_loaded(*land, "0,0")) {
    streamer.move_viewer(player, position);
    streamer.update(500us);
    schedule.run(world, 1.0F / 60);
  }
  world.remove_listener(listener);

  const auto saved = kiln::save(world);
  if (!saved) return fail(saved.error());
  return exit_status(kiln::write_save("slot1.ksave", saved->span()));  // any thread may do this part
}

int resume(const kiln::Content& content) {
  const auto saved = kiln::read_save("slot1.ksave");
  if (!saved) return fail(saved.error());

  kiln::World world;
  world.declare<game::Health, game::Regen>();
  const auto losses = kiln::restore(world, content, saved->span());
  if (!losses) return fail(losses.error());
  for (const kiln::Loss& loss : *losses) std::cerr << loss.describe() << '\n';
  const auto land = world.load(content, "land.scene.json");  // or stream it

  if (!land) return fail(land.error());
  std::cout << "the chest has " << world.get<game::Health>(world.find("chest"))->hp << '\n';

  kiln::Content current = content;
  if (const auto latest = current.refreshed(); latest && kiln::reload(world, current, *latest)) current = *latest;
  return exit_status(world.status());
}

}  // namespace

int streaming_page() {
  const auto content = kiln::Content::open("baked");
  if (!content) return fail(content.error());
  return play(*content) != 0 ? 1 : resume(*content);
}
