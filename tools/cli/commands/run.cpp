#include "commands/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "baked_output.hpp"
#include "console/stopwatch.hpp"
#include "console/streams.hpp"
#include "console/wording.hpp"
#include "dump/entity_lines.hpp"
#include "kiln/world.hpp"
#include "run/fly.hpp"
#include "run/stop_request.hpp"
#include "run/watch.hpp"
#include "scene_choice.hpp"
#include "write_file.hpp"

namespace kiln::cli {
namespace {

// Gives the seconds that each frame took.
std::vector<float> run_frames(LoadedWorld& loaded, const RunCommand& command, Timeline& last_frame) {
  Schedule schedule = builtin_systems();
  std::vector<float> times;
  const std::uint32_t frames = command.frames.count.value_or(kDefaultFrames);
  while (times.size() < frames) {
    const Stopwatch stopwatch;
    const bool is_traced = !command.trace.empty() && times.size() + 1 == frames;
    schedule.run(loaded.world(), command.frames.seconds, is_traced ? &last_frame : nullptr);
    times.push_back(static_cast<float>(stopwatch.seconds()));
    loaded.check();
  }
  return times;
}

// The first frame stands apart: it pays for checksums and promotion.
std::string frame_times_text(std::span<float> times) {
  if (times.empty()) return {};
  std::string first = fmt::format("  first frame   {}\n", time_text(times.front()));
  const std::span<float> later = times.subspan(1);
  if (later.empty()) return first;

  std::ranges::sort(later);
  const double mean = std::accumulate(later.begin(), later.end(), 0.0) / static_cast<double>(later.size());
  const double median = (later[(later.size() - 1) / 2] + later[later.size() / 2]) / 2;
  return fmt::format("{}  later frames  mean {}, median {}, worst {}\n", first, time_text(mean), time_text(median),
                     time_text(later.back()));
}

std::string promotion_text(const World& world) {
  std::uint64_t baked = 0;
  std::uint64_t promoted = 0;
  for (const ChunkInfo& chunk : world.chunks()) {
    baked += chunk.baked_bytes;
    promoted += chunk.private_bytes;
  }
  return fmt::format("  promoted      {} of {} in columns\n", size_text(promoted), size_text(baked));
}

}  // namespace

ExitStatus execute(const RunCommand& command) {
  if (!command.trace.empty()) refuse_to_replace(command.address.baked, command.trace);
  ThreadPool pool(command.jobs);

  const Stopwatch stopwatch;
  const Content content = open_baked(command.address.baked, command.trust ? Checksums::Trust : Checksums::OnFirstUse);
  const std::string_view scene = choose_scene(content.scenes(), command.address.scene);
  if (command.fly.is_on) return fly_through(content, scene, command.fly, command.frames, pool);
  LoadedWorld loaded(content, scene, command.address.origin, &pool);
  const double load_seconds = stopwatch.seconds();
  print_message(fmt::format("Loaded {} in {}: {} in {}\n", printable(scene), time_text(load_seconds),
                            count_of(loaded.world().entity_count(), "entity"),
                            count_of(content.sections(scene).size(), "section")));

  if (command.watch) {
    const StopRequest stop;
    const Content latest = run_watching(loaded, content, command.frames);
    if (command.dump) print_entity_lines(loaded, latest, pool);
    return ExitStatus::Done;
  }

  Timeline last_frame;
  std::vector<float> times = run_frames(loaded, command, last_frame);
  print_message(fmt::format("Ran {} of {} on {}\n{}{}", count_of(times.size(), "frame"),
                            time_text(command.frames.seconds), count_of(pool.thread_count(), "thread"),
                            frame_times_text(times), promotion_text(loaded.world())));
  if (!command.trace.empty()) replace_file_or_fail(command.trace, last_frame.to_json());
  if (command.dump) print_entity_lines(loaded, content, pool);
  return ExitStatus::Done;
}

}  // namespace kiln::cli
