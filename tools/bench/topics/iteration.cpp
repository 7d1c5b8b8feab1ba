// A frame of position += velocity, once all is loaded.
#include <sys/mman.h>

#include <span>

#include "comparison.hpp"
#include "crowd.hpp"
#include "entt_peer.hpp"
#include "kiln/schedule.hpp"

namespace kiln::bench {
namespace {

// On huge pages, as Kiln's promoted columns are.
template <class T>
class HugeArray {
 public:
  explicit HugeArray(std::size_t count)
      : size_(count * sizeof(T) + 2 * kHugePage),
        mapping_(mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (mapping_ == MAP_FAILED) throw std::bad_alloc();
    madvise(mapping_, size_, MADV_HUGEPAGE);
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapping_) % kHugePage;
    values_ = {reinterpret_cast<T*>(static_cast<std::byte*>(mapping_) + lead), count};
  }
  HugeArray(const HugeArray&) = delete;
  HugeArray& operator=(const HugeArray&) = delete;
  ~HugeArray() { munmap(mapping_, size_); }

  std::span<T> values() const { return values_; }

 private:
  static constexpr std::size_t kHugePage = std::size_t{2} << 20;

  std::size_t size_;
  void* mapping_;
  std::span<T> values_;
};

Sample plain_arrays(Bakery& bakery) {
  const HugeArray<crowd::Position> position_array(bakery.entities());
  const HugeArray<crowd::Velocity> velocity_array(bakery.entities());
  const std::span positions = position_array.values();
  const std::span velocities = velocity_array.values();
  for (std::size_t number = 0; number < positions.size(); ++number) {
    positions[number] = member(number).position;
    velocities[number] = member(number).velocity;
  }
  Sample sample{seconds_per_frame(kIterationFrames, [=] {
    for (std::size_t row = 0; row < positions.size(); ++row) advance(positions[row], velocities[row]);
  })};
  for (const crowd::Position& position : positions) sample.result += digest(position);
  return sample;
}

Sample kiln_system(Bakery& bakery) {
  World world;
  check(world.load(check(Content::open(baked_crowd(bakery))), kScene));
  Schedule schedule;
  schedule.add("advance", advance);
  Sample sample{seconds_per_frame(kIterationFrames, [&] { check(schedule.run(world, 1)); })};
  check(world.each([&](const crowd::Position& position) { sample.result += digest(position); }));
  return sample;
}

}  // namespace

std::vector<Comparison> iteration_comparisons(std::size_t entities) {
  const Side kiln = {"Kiln system", kiln_system};
  return {
      {"iteration/plain_arrays", kiln, {"plain arrays", plain_arrays}, at_most(1.1)},
      {"iteration/entt", entt_frame(entities), kiln},
  };
}

}  // namespace kiln::bench
