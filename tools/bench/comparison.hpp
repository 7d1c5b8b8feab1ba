// A comparison is two ways to do the same work, and a target for the ratio of their costs. Each file in topics/ lists
// those of one topic.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace kiln::bench {

class Bakery;

// One repetition of one side.
struct Sample {
  double cost = 0;
  double result = 0;                 // sums up what the work produced, in any order of entities
  std::optional<double> peak_bytes;  // if the side knows its own: see memory_of()
};

enum class Unit { Seconds, Bytes, Misses, Count };  // misses of the vertex cache, for each triangle

// Sides of one name are measured once, however many of a topic's comparisons have them.
struct Side {
  std::string name;
  std::function<Sample(Bakery&)> measure;
  Unit unit = Unit::Seconds;
  std::string absent;           // why it cannot be measured here, if so
  int most_repetitions = 1000;  // fewer for work that takes seconds
  bool takes_worst = false;     // of its repetitions, in place of the median
};

struct Target {
  enum class Bound { AtLeast, AtMost };

  Bound bound = Bound::AtLeast;
  double ratio = 0;

  bool met_by(double measured) const { return bound == Bound::AtLeast ? measured >= ratio : measured <= ratio; }
};

constexpr Target at_least(double ratio) {
  return {Target::Bound::AtLeast, ratio};
}

constexpr Target at_most(double ratio) {
  return {Target::Bound::AtMost, ratio};
}

struct Comparison {
  std::string name;
  Side numerator;
  Side denominator;
  std::optional<Target> target;
  double tolerance = 0;  // how far the two results may differ, as a fraction
};

std::vector<Comparison> load_comparisons(std::size_t entities);
std::vector<Comparison> iteration_comparisons(std::size_t entities);
std::vector<Comparison> access_comparisons(std::size_t entities);
std::vector<Comparison> structure_comparisons(std::size_t entities);
std::vector<Comparison> spawn_comparisons(std::size_t entities);
std::vector<Comparison> thread_comparisons();
std::vector<Comparison> event_comparisons();
std::vector<Comparison> layout_comparisons();
std::vector<Comparison> animation_comparisons(const std::filesystem::path& corpus, std::size_t entities);
std::vector<Comparison> culling_comparisons(std::size_t entities);
std::vector<Comparison> system_comparisons(std::size_t entities);
std::vector<Comparison> flight_comparisons();
std::vector<Comparison> bake_comparisons(std::size_t entities);
std::vector<Comparison> scene_bake_comparisons(std::size_t entities);
std::vector<Comparison> incremental_comparisons(std::size_t entities);
std::vector<Comparison> kit_comparisons(const std::filesystem::path& corpus);
std::vector<Comparison> pack_comparisons(const std::filesystem::path& corpus);
std::vector<Comparison> version_control_comparisons(std::size_t entities);
std::vector<Comparison> command_comparisons(std::size_t entities);
std::vector<Comparison> compile_comparisons(std::size_t entities);
std::vector<Comparison> tenfold_comparisons(std::size_t entities);

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The mean of `frames` frames, after two more that are not timed, which promote columns and warm the caches.
template <class Frame>
double seconds_per_frame(int frames, Frame frame) {
  const auto run = [&](int count) {
    for (int done = 0; done < count; ++done) {
      frame();
      asm volatile("" : : : "memory");  // keeps the compiler from merging frames
    }
  };
  run(2);
  return seconds_for([&] { run(frames); }) / frames;
}

}  // namespace kiln::bench
