#include "run/watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "kiln/saves.hpp"
#include "kiln/schedule.hpp"

namespace kiln::cli {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{50};

Result<> take_new_bake(World& world, Content& content) {
  const Stopwatch stopwatch;
  const Result<Content> latest = content.refreshed();
  if (!latest) return latest.error();
  if (*latest == content) return {};
  const Result<Reloaded> reloaded = reload(world, content, *latest);
  if (!reloaded) return reloaded.error();
  content = *latest;
  for (const Loss& loss : reloaded->losses) print_warning(loss.describe());
  print_message(fmt::format("Reloaded {} in {}: {} now\n", count_of(reloaded->sections, "section"),
                            time_text(stopwatch.seconds()), count_of(world.entity_count(), "entity")));
  return {};
}

}  // namespace

Content run_watching(LoadedWorld& loaded, Content content, const RunCommand& command) {
  using Clock = std::chrono::steady_clock;
  const auto period = std::chrono::round<Clock::duration>(std::chrono::duration<double>(command.delta));
  Schedule schedule = builtin_systems();
  Clock::time_point next_frame = Clock::now();
  Clock::time_point next_look = next_frame;
  std::string last_error;  // a bake that cannot be taken is tried again and again, and reported once
  for (std::uint64_t frame = 0; !command.frames || frame < *command.frames; ++frame) {
    if (Clock::now() >= next_look) {
      const Result<> taken = take_new_bake(loaded.world(), content);
      if (!taken && taken.error().message != last_error) print_warning("not reloaded: " + taken.error().message);
      last_error = taken ? "" : taken.error().message;
      next_look = Clock::now() + kBetweenLooks;
    }
    schedule.run(loaded.world(), command.delta);
    loaded.check();
    next_frame = std::max(next_frame + period, Clock::now());
    std::this_thread::sleep_until(next_frame);
  }
  return content;
}

}  // namespace kiln::cli
