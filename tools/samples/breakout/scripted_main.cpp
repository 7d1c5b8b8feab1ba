// Breakout with no window. A script plays two games: in the first it never moves, and in the second it tries.
#include <iostream>
#include <kiln/worksheet.hpp>
#include <optional>
#include <string_view>

#include "bridge/game.hpp"
#include "ordinary/game_flow.hpp"
#include "ordinary/scripted_player.hpp"

namespace breakout {
namespace {

constexpr int kFramesPerSecond = 60;
constexpr int kMostFrames = 600 * kFramesPerSecond;

kiln::Result<> play(Game& game, GameFlow& flow, bool tries) {
  kiln::Port& port = game.bridge;
  const CourtView& court = *port.find<CourtView>();
  const kiln::Connection hands = port.input([&] { return tries ? scripted_steering(court) : Steering(); });
  int brick_hits = 0;
  const kiln::Connection ears = port.on([&](Bounced event) { brick_hits += event.off == Bounced::Off::Brick; });

  int frames = 0;
  do {
    flow.press();
    if (auto ran = game.bridge.run(1.0F / kFramesPerSecond); !ran) return ran;
  } while (!flow.is_over() && ++frames < kMostFrames);

  std::cout << flow.status() << ", after " << brick_hits << " hits in " << frames / kFramesPerSecond << " s\n";
  return {};
}

}  // namespace
}  // namespace breakout

int main(int argc, char** argv) {
  using namespace breakout;
  const bool wants_worksheet = argc == 2 && std::string_view(argv[1]) == "--worksheet";
  if (argc > 1 && !wants_worksheet) {
    std::cerr << "usage: kiln-breakout-scripted [--worksheet]\n";
    return 2;
  }

  Game game;
  if (const auto ready = game.set_up(); !ready) return fail(ready.error());
  std::optional<kiln::WorksheetRecorder> recorder;
  if (wants_worksheet) recorder.emplace(game.world);
  GameFlow flow(game.bridge);
  for (const bool tries : {false, true}) {
    if (const auto played = play(game, flow, tries); !played) return fail(played.error());
  }
  if (flow.stage() != GameFlow::Stage::Won) return 1;
  if (!recorder) return 0;

  flow.press();  // a new game, so that the counts are those of a full level
  if (const auto loaded = game.bridge.exchange(); !loaded) return fail(loaded.error());
  std::cout << '\n' << recorder->worksheet().to_text();
}
