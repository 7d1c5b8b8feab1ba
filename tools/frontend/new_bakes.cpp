#include "new_bakes.hpp"

#include <fmt/core.h>

#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "kiln/saves.hpp"

namespace kiln::cli {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{50};

Result<bool> take_new_bake(World& world, Content& content) {
  const Stopwatch stopwatch;
  const Result<Content> latest = content.refreshed();
  if (!latest) return latest.error();
  if (*latest == content) return false;
  const Result<Reloaded> reloaded = reload(world, content, *latest);
  if (!reloaded) return reloaded.error();
  content = *latest;
  for (const Loss& loss : reloaded->losses) print_warning(loss.describe());
  print_message(fmt::format("Reloaded {} in {}: {} now\n", count_of(reloaded->sections, "section"),
                            time_text(stopwatch.seconds()), count_of(world.entity_count(), "entity")));
  return true;
}

}  // namespace

bool NewBakes::take(World& world, Content& content) {
  if (std::chrono::steady_clock::now() < next_look_) return false;
  const Result<bool> taken = take_new_bake(world, content);
  if (!taken && taken.error().message != last_error_) print_warning("not reloaded: " + taken.error().message);
  last_error_ = taken ? "" : taken.error().message;
  next_look_ = std::chrono::steady_clock::now() + kBetweenLooks;
  return taken && *taken;
}

}  // namespace kiln::cli
