// Finds the entity that each of a layer's references means. Most are in the layer itself; linking has found the others.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "link/link.hpp"

namespace kiln::baker {

struct Referent {
  std::uint64_t hash = 0;        // of its id; zero if the reference is dangling, null or no longer used
  std::uint32_t member = kNone;  // its layer, if that is in the cluster and the reference is a hard one
  LayerRow at;
  std::uint32_t id_length = 0;  // its own id is this much of the reference's
};

struct Bindings {
  std::vector<std::vector<Referent>> referents;  // for each piece, for each reference
};

struct LayerInCluster {
  const std::string& scene;
  std::span<const Layer* const> cluster;  // sorted by path
  std::uint32_t member;
  std::span<const OuterReferent> outer_referents;
};

// Reports the dangling ones, for which alone it asks `scenes`.
Bindings bind(const LayerInCluster& layer, Scenes& scenes, Sources& sources, Diagnostics& diagnostics);

}  // namespace kiln::baker
