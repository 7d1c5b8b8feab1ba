// A scene of things that drift and things that rest, and the loop that one would write to print it as `kiln dump` does.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bakery.hpp"
#include "kiln/components.hpp"
#include "kiln/world.hpp"

namespace kiln::bench {

struct Drifter {
  std::string id;
  Transform transform;
  WorldTransform world;
  std::optional<Velocity> velocity;
};

// The folder of the baked scene. Three entities in four have a Velocity, so the order of ids is not that of memory.
std::string baked_drifters(Bakery& bakery, std::size_t entities);

// Sorted by id.
std::vector<Drifter> drifters_in(World& world);

void dump_with_fmt(const std::vector<Drifter>& drifters, const std::filesystem::path& output);

}  // namespace kiln::bench
