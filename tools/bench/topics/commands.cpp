// `kiln` as a whole process: starting, running a frame and dumping.
#include <fmt/core.h>

#include <fstream>

#include "bakery.hpp"
#include "comparison.hpp"
#include "kiln/hash.hpp"
#include "kiln/world.hpp"
#include "plain_dump.hpp"
#include "programs.hpp"

namespace kiln::bench {
namespace {

constexpr unsigned kCommandThreads = 2;

std::filesystem::path new_printout(const Bakery& bakery) {
  std::filesystem::path path = bakery.folder() / "printout";
  std::filesystem::remove(path);
  return path;
}

// Removes the file, before the kernel writes it to disk in the middle of a measurement.
double take_digest(const std::filesystem::path& path) {
  std::uint64_t digest = 0;
  std::vector<char> block(std::size_t{256} << 10);
  for (std::ifstream file(path); file.read(block.data(), std::ssize(block)).gcount() != 0;) {
    digest = digest * 31 + checksum(std::as_bytes(std::span(block).first(file.gcount())));
  }
  std::filesystem::remove(path);
  return static_cast<double>(digest >> 12);
}

World world_after(std::size_t frames, const std::string& baked, Executor* executor = nullptr) {
  World world({.executor = executor});
  check(world.load(check(Content::open(baked)), kScene));
  Schedule schedule = builtin_systems();
  for (std::size_t frame = 0; frame < frames; ++frame) schedule.run(world, 1.F / 60);
  return world;
}

CommandLine one_frame_of(const std::string& baked) {
  return {KILN_COMMAND, "run", baked, "--frames", "1", "-j", std::to_string(kCommandThreads)};
}

double digest_of_plain_dump(World& world, const Bakery& bakery) {
  const std::filesystem::path printout = new_printout(bakery);
  dump_with_fmt(drifters_in(world), printout);
  return take_digest(printout);
}

Side starting(const std::string& name, const std::function<CommandLine(Bakery&)>& command) {
  const auto measure = [=](Bakery& bakery) {
    constexpr std::size_t kStarts = 20;
    const std::vector<CommandLine> commands(kStarts, command(bakery));
    const std::filesystem::path printout = new_printout(bakery);
    const double seconds = seconds_for([&] { run_programs(commands, 1, printout); });
    return Sample{seconds / kStarts, take_digest(printout)};
  };
  return {.name = name, .measure = measure};
}

CommandLine run_and_dump_one(Bakery& bakery) {
  CommandLine command = one_frame_of(baked_drifters(bakery, 1));
  command.emplace_back("--dump");
  return command;
}

CommandLine echo_one(Bakery& bakery) {
  World world = world_after(1, baked_drifters(bakery, 1));
  const std::filesystem::path printout = new_printout(bakery);
  dump_with_fmt(drifters_in(world), printout);
  std::string line;
  std::getline(std::ifstream(printout), line);
  return {KILN_ECHO, line + '\n'};
}

// The timed runs print no entities, so the result is that of one more run, with --dump.
Side running(std::size_t entities) {
  const auto measure = [=, result = std::optional<double>()](Bakery& bakery) mutable {
    CommandLine command = one_frame_of(baked_drifters(bakery, entities));
    Sample sample = time_program(command);
    if (!result) {
      command.emplace_back("--dump");
      const std::filesystem::path printout = new_printout(bakery);
      run_program(command, printout);
      result = take_digest(printout);
    }
    sample.result = *result;
    return sample;
  };
  return {.name = "kiln run", .measure = measure};
}

Side running_in_process(std::size_t entities) {
  const auto measure = [=, result = std::optional<double>()](Bakery& bakery) mutable {
    const std::string baked = baked_drifters(bakery, entities);
    ThreadPool pool(kCommandThreads);
    std::optional<World> world;
    const double seconds = seconds_for([&] { world = world_after(1, baked, &pool); });
    if (!result) result = digest_of_plain_dump(*world, bakery);
    return Sample{seconds, *result};
  };
  return {.name = "in process", .measure = measure};
}

Side dumping(std::size_t entities) {
  const auto measure = [=](Bakery& bakery) {
    const CommandLine command = {KILN_COMMAND, "dump", baked_drifters(bakery, entities)};
    const std::filesystem::path printout = new_printout(bakery);
    Sample sample = time_program(command, printout);
    sample.result = take_digest(printout);
    return sample;
  };
  return {.name = "kiln dump, on all cores", .measure = measure, .most_repetitions = 5};
}

Side dumping_with_fmt(std::size_t entities) {
  const auto measure = [=](Bakery& bakery) {
    World world = world_after(0, baked_drifters(bakery, entities));
    const std::vector<Drifter> drifters = drifters_in(world);
    const std::filesystem::path printout = new_printout(bakery);
    const double seconds = seconds_for([&] { dump_with_fmt(drifters, printout); });
    return Sample{seconds, take_digest(printout)};
  };
  return {.name = "a loop with fmt", .measure = measure, .most_repetitions = 5};
}

}  // namespace

std::vector<Comparison> command_comparisons(std::size_t entities) {
  const auto version = [](Bakery&) { return CommandLine{KILN_COMMAND, "--version"}; };
  const auto echo_version = [](Bakery&) {
    return CommandLine{KILN_ECHO,
                       "kiln " KILN_VERSION "\nJSON format 1\nbaked output format 1\npack format 1\nsave format 1\n"};
  };
  return {
      {"commands/start", starting("kiln --version", version), starting("a trivial program", echo_version)},
      {"commands/start_run", starting("kiln run, 1", run_and_dump_one), starting("a trivial program, 1", echo_one)},
      {"commands/run", running(entities), running_in_process(entities)},
      {"commands/dump", dumping_with_fmt(entities), dumping(entities)},
  };
}

}  // namespace kiln::bench
