// Joins the three layers, and plays a day and a night in the town. See docs/samples.md.
#include <iostream>
#include <kiln/saves.hpp>

#include "bridge/modules.hpp"
#include "bridge/streaming.hpp"
#include "options.hpp"
#include "ordinary/narrator.hpp"
#include "ordinary/walk.hpp"

namespace town {
namespace {

constexpr float kFrameSeconds = 1.F / 16;  // exact in binary, so the clock meets every whole second

kiln::Result<> restore_from(const std::string& path, kiln::World& world, const kiln::Content& content) {
  const auto saved = kiln::read_save(path);
  if (!saved) return saved.error();
  const auto losses = kiln::restore(world, content, saved->span());
  if (!losses) return kiln::Error{losses.error().code, path + ": " + losses.error().message};
  for (const kiln::Loss& loss : *losses) std::cerr << "warning: " << loss.describe() << '\n';
  return {};
}

kiln::Result<> save_to(const std::string& path, kiln::World& world) {
  const auto saved = kiln::save(world);
  return saved ? kiln::write_save(path, saved->span()) : saved.error();
}

kiln::Result<> run_story(kiln::Bridge& bridge, double until) {
  const Narrator narrator(bridge);
  Walk walk(bridge);
  const Sights& sights = *bridge.find<Sights>();

  kiln::Result<> ran = bridge.run(0);  // loads the player's surroundings before any time passes
  while (ran && sights.seconds() < until) {
    walk.update();
    ran = bridge.run(kFrameSeconds);
  }
  if (ran) ran = bridge.exchange();  // tells of the last frame
  if (ran) narrator.describe();
  return ran;
}

kiln::Result<> play(const Options& options) {
  const auto content = kiln::Content::open(BAKED_FOLDER);
  if (!content) return content.error();

  kiln::World world({.log = [](std::string_view message) { std::cerr << message << '\n'; }});
  kiln::Schedule schedule = kiln::builtin_systems();
  kiln::Streamer streamer(world);
  kiln::Bridge bridge(world, schedule);
  if (auto installed = bridge.install(game_modules()); !installed) return installed;
  if (options.restore) {
    if (auto restored = restore_from(*options.restore, world, *content); !restored) return restored;
  }

  streamer.prepare_for(schedule);
  const auto scene = streamer.open(*content, "town.scene.json");
  if (!scene) return scene.error();
  streamer.finish();  // with no viewer yet, that is just "global": the clock, the sun and the player
  if (streamer.progress().failed != 0) return kiln::Error{kiln::ErrorCode::Io, "the town could not be loaded"};
  announce_sections(world);
  if (auto installed = bridge.install({streaming_module(streamer, *scene)}); !installed) return installed;

  if (auto ran = run_story(bridge, options.until.value_or(Walk::kSeconds)); !ran) return ran;
  return options.save ? save_to(*options.save, world) : kiln::Result<>();
}

}  // namespace
}  // namespace town

int main(int count, char** words) {
  const auto options = town::parse_options({words + 1, words + count});
  if (!options) {
    std::cerr << "error: " << options.error().message << '\n' << town::kUsage << '\n';
    return 2;
  }
  const kiln::Result<> played = town::play(*options);
  if (!played) std::cerr << "error: " << played.error().message << '\n';
  return played ? 0 : 1;
}
