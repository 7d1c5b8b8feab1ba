// Works out where each entity of a cluster is: in the hierarchy, in the world, and in which section.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "kiln/components.hpp"
#include "kiln/placement.hpp"
#include "place/cluster.hpp"
#include "place/scene_settings.hpp"
#include "place/section_key.hpp"

namespace kiln::baker {

struct Placement {
  WorldTransform world;           // from its section's origin
  std::uint64_t parent = 0;       // the hash of its id; zero for a root
  std::uint32_t root = 0;         // its number in the cluster
  std::uint32_t depth = 0;        // counts only the ancestors that it keeps a kiln.Parent chain to
  std::uint32_t section = 0;      // in PlacedCluster::sections
  std::uint32_t tint = kNone;     // in PlacedCluster::tints: its own, or that of the nearest ancestor with one
  std::uint32_t variant = kNone;  // likewise, in PlacedCluster::variants
  bool in_space = false;          // it has a Transform, or gets one for having a parent or children
  bool is_static = false;
  bool enabled = true;
  bool hidden = false;
  bool left_out = false;  // of this target
};

struct PlacedCluster {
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
PlacedCluster place(const Cluster& cluster, const SceneSettings& settings, Sources& sources, Diagnostics& diagnostics);

}  // namespace kiln::baker
