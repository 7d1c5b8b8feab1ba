// What a bake saw of its project, as it is remembered for the next.
#pragma once

#include <filesystem>
#include <span>
#include <vector>
#include "graph/snapshot.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::baker {

// The fewest sights that say as much as these: what matches follows from listings, and a file that was read exists.
std::vector<Sight> essential_sights(std::vector<const Sight*> sights);

// Whether all would be answered as they were. Brings their stamps up to date, and says whether that changed any.
struct Recheck {
  bool holds = false;
  bool has_new_stamps = false;
};
Recheck recheck(std::span<Sight> sights, Inputs& disk);

// `sights` are essential ones.
BakeInputs inputs_of(const std::filesystem::path& root, std::span<const Sight> sights);

}  // namespace kiln::baker
