// The system that sets InView: its switch, and its level of detail. It does nothing while there is no Viewport. It
// keeps Mirrored right for what is in view, since it has those entities' matrices in hand.
#pragma once

#include <vector>

#include "kiln/components.hpp"
#include "kiln/world.hpp"
#include "systems/kernels.hpp"

namespace kiln::detail {

class Culling {
 public:
  Culling();

  void operator()(World& world);

 private:
  void cull(World& world, Query& query, bool are_mirrored) const;

  Query cameras_;
  Query plain_;
  Query mirrored_;
  Query hidden_;
  std::vector<Frustum> frustums_;
};

}  // namespace kiln::detail
