// One system sets the heights, and the built-in ones work out the matrices.
#include <kiln/world.hpp>
#include <utility>
#include <vector>

#include <kiln/components.hpp>
#include "height.hpp"
#include "ways.hpp"

namespace wave {
namespace {

class Systems : public Way {
 public:
  Systems(kiln::World world, std::span<const kiln::Entity> cubes)
      : world_(std::move(world)), cubes_(cubes.begin(), cubes.end()) {
    schedule_.add("bob", [](kiln::Transform& transform, const Bob& bob, kiln::Time time) {
      transform.position.y = height_at(bob, time.elapsed);
    });
  }

  kiln::Result<> run_frame(float delta) override { return schedule_.run(world_, delta); }

  kiln::WorldTransform matrix_of(std::size_t cube) const override {
    return *world_.get<kiln::WorldTransform>(cubes_[cube]);
  }

 private:
  kiln::World world_;
  kiln::Schedule schedule_ = kiln::builtin_systems();
  std::vector<kiln::Entity> cubes_;
};

}  // namespace

std::unique_ptr<Way> as_systems(kiln::World world, std::span<const kiln::Entity> cubes) {
  return std::make_unique<Systems>(std::move(world), cubes);
}

}  // namespace wave
