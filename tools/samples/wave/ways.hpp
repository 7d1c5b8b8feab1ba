// The wave, written twice. In each frame, both set every cube's height and work out its world matrix.
#pragma once

#include <cstddef>
#include <kiln/components.hpp>
#include <kiln/world.hpp>
#include <memory>
#include <span>

namespace wave {

class Way {
 public:
  virtual ~Way() = default;

  virtual kiln::Result<> run_frame(float delta) = 0;

  // What a renderer would draw that cube with.
  virtual kiln::WorldTransform matrix_of(std::size_t cube) const = 0;
};

// Copies the cubes out of the world, and does not use it again.
std::unique_ptr<Way> as_objects(const kiln::World& world, std::span<const kiln::Entity> cubes);

// It is parallel if the world has an executor.
std::unique_ptr<Way> as_systems(kiln::World world, std::span<const kiln::Entity> cubes);

}  // namespace wave
