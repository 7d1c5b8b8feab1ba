// Runs the wave in three ways, checks that they agree, and prints their times. See docs/samples.md.
#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <optional>
#include <string>

#include "pool.hpp"
#include "ways.hpp"

namespace wave {
namespace {

constexpr float kFrameSeconds = 1.F / 60;
constexpr std::size_t kFramesPerTurn = 50;

struct Options {
  std::size_t frames = 1000;
  bool dumps = false;
};

std::optional<Options> parse_options(std::span<char* const> words) {
  Options options;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view name = words[at];
    if (name == "--dump") {
      options.dumps = true;
    } else if (name == "--frames" && ++at < words.size()) {
      const std::string_view value = words[at];
      const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), options.frames);
      if (error != std::errc() || *end != '\0' || options.frames == 0) return std::nullopt;
    } else {
      return std::nullopt;
    }
  }
  return options;
}

struct Runner {
  kiln::Result<> run_frames(std::size_t frames) {
    for (; frames != 0; --frames) {
      const auto start = std::chrono::steady_clock::now();
      if (auto ran = way->run_frame(kFrameSeconds); !ran) return ran;
      milliseconds.push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    return {};
  }

  double median() {
    std::ranges::sort(milliseconds);
    return milliseconds[milliseconds.size() / 2];
  }

  std::string name;
  std::unique_ptr<Way> way;
  std::vector<double> milliseconds;
};

void print_times(std::span<Runner> runners) {
  std::cout << "way                     median ms a frame   speed\n" << std::fixed;
  for (Runner& runner : runners) {
    std::cout << std::left << std::setw(24) << runner.name << std::right << std::setw(17) << std::setprecision(3)
              << runner.median() << std::setw(7) << std::setprecision(2) << runners[0].median() / runner.median()
              << "x\n";
  }
}

void print_positions(const Way& way, std::size_t cubes) {
  for (std::size_t cube = 0; cube < cubes; ++cube) {
    const kiln::Vec3 position = way.matrix_of(cube).position;
    std::cout << position.x << ' ' << position.y << ' ' << position.z << '\n';
  }
}

kiln::Result<> check_agreement(const Runner& one, const Runner& other, std::size_t cubes) {
  for (std::size_t cube = 0; cube < cubes; ++cube) {
    if (one.way->matrix_of(cube) == other.way->matrix_of(cube)) continue;
    return kiln::Error{kiln::ErrorCode::Misuse,
                       one.name + " and " + other.name + " disagree on cube " + std::to_string(cube)};
  }
  return {};
}

kiln::Result<> compare(const Options& options) {
  const auto content = kiln::Content::open(BAKED_FOLDER);
  if (!content) return content.error();

  kiln::ThreadPool threads;
  kiln::World serial;
  kiln::World parallel({.executor = &threads});
  const auto cubes = fill_pool(serial, *content);
  if (!cubes) return cubes.error();
  const auto parallel_cubes = fill_pool(parallel, *content);
  if (!parallel_cubes) return parallel_cubes.error();
  std::array<Runner, 3> runners = {{
      {"objects", as_objects(serial, *cubes)},
      {"systems", as_systems(std::move(serial), *cubes)},
      {"parallel systems", as_systems(std::move(parallel), *parallel_cubes)},
  }};

  // They take turns, so that a busy spell of the machine slows all alike. A turn is long enough to warm the caches.
  for (std::size_t done = 0; done < options.frames; done += kFramesPerTurn) {
    for (Runner& runner : runners) {
      if (auto ran = runner.run_frames(std::min(kFramesPerTurn, options.frames - done)); !ran) return ran;
    }
  }
  for (const Runner& runner : std::span(runners).subspan(1)) {
    if (auto agreed = check_agreement(runners[0], runner, cubes->size()); !agreed) return agreed;
  }

  if (options.dumps) {
    print_positions(*runners.back().way, cubes->size());
  } else {
    std::cout << cubes->size() << " cubes have the same matrices in each way after " << options.frames << " frames\n\n";
    print_times(runners);
    std::cout << "\nthreads: " << threads.thread_count() << '\n';
  }
  return {};
}

}  // namespace
}  // namespace wave

int main(int count, char** words) {
  const auto options = wave::parse_options({words + 1, words + count});
  if (!options) {
    std::cerr << "usage: kiln-wave [--frames COUNT] [--dump]    (COUNT is 1 or more)\n";
    return 2;
  }
  const kiln::Result<> compared = wave::compare(*options);
  if (!compared) std::cerr << "error: " << compared.error().message << '\n';
  return compared ? 0 : 1;
}
