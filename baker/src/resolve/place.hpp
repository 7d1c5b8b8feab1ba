// Works out where each entity of a cluster is: in the hierarchy, in the world, and in which section.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "kiln/components.hpp"
#include "kiln/placement.hpp"
#include "resolve/cluster.hpp"

namespace kiln::baker {

// What holds for all of a scene's layers.
struct SceneSettings {
  std::optional<bool> is_static;
  std::map<std::string, double> cell_sizes;  // by group; the scene's own is that of ""
  bool relative_cells = false;
};

// The scene's own layer is the first. Reports a group whose layers disagree, and "relative_cells" without cells.
SceneSettings settings_of(std::span<const std::string> files, std::span<const LayerSettings* const> layers,
                          Inputs& inputs, Diagnostics& diagnostics);

struct Cell {
  std::int32_t x = 0;
  std::int32_t z = 0;
};

struct SectionKey {
  std::string name;  // "global", "3,-1" or "crypt", with "@night" for a group
  std::string group;
  std::optional<Cell> cell;
  double cell_size = 0;
  bool is_relative = false;

  // The point of the scene that its positions count from. A cell's corner nearest the centre loses no precision there.
  DVec3 origin() const {
    const auto corner = [&](std::int32_t number) { return (number < 0 ? number + 1 : number) * cell_size; };
    return is_relative ? DVec3(corner(cell->x), 0, corner(cell->z)) : DVec3(0);
  }
};

struct Placement {
  WorldTransform world;           // from its section's origin
  std::uint64_t parent = 0;       // the hash of its id; zero for a root
  std::uint32_t root = 0;         // its number in the cluster
  std::uint32_t depth = 0;        // counts only the ancestors that it keeps a kiln.Parent chain to
  std::uint32_t section = 0;      // in Placed::sections
  std::uint32_t tint = kNone;     // in Placed::tints: its own, or that of the nearest ancestor with one
  std::uint32_t variant = kNone;  // likewise, in Placed::variants
  bool in_space = false;          // it has a Transform, or gets one for having a parent or children
  bool is_static = false;
  bool enabled = true;
  bool hidden = false;
  bool left_out = false;  // of this target
};

struct Placed {
  BulkArray<Placement> entities;  // by number in the cluster
  std::vector<SectionKey> sections;
  std::vector<Tint> tints;
  std::vector<std::string> variants;
  std::unordered_set<std::uint64_t> left_out;  // the hashes of those entities' ids
};

// As it was written, in double precision. `rounded` is the position in its Transform.
inline DVec3 precise_position(Vec3 rounded, const Placing& placing) {
  return DVec3(rounded) + DVec3(placing.remainder.x, 0, placing.remainder.z);
}

// Reports parent cycles, static entities that move, and hard references that cannot hold.
Placed place(const Cluster& cluster, const SceneSettings& settings, Sources& sources, Diagnostics& diagnostics);

}  // namespace kiln::baker
