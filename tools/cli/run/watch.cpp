#include "run/watch.hpp"

#include <fmt/core.h>

#include <chrono>

#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "flight/pacer.hpp"
#include "kiln/saves.hpp"
#include "kiln/schedule.hpp"
#include "run/stop_request.hpp"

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
  Schedule schedule = builtin_systems();
  flight::Pacer pacer(command.delta);
  Clock::time_point next_look = Clock::now();
  std::string last_error;  // a bake that cannot be taken is tried again and again, and reported once
  for (std::uint64_t frame = 0; (!command.frames || frame < *command.frames) && !StopRequest::has_come(); ++frame) {
    if (Clock::now() >= next_look) {
      const Result<> taken = take_new_bake(loaded.world(), content);
      if (!taken && taken.error().message != last_error) print_warning("not reloaded: " + taken.error().message);
      last_error = taken ? "" : taken.error().message;
      next_look = Clock::now() + kBetweenLooks;
    }
    schedule.run(loaded.world(), command.delta);
    loaded.check();
    pacer.wait();
  }
  return content;
}

}  // namespace kiln::cli
