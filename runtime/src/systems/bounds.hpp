// The system that keeps LocalBounds around meshes that are morphed or skinned.
#pragma once

#include "kiln/components.hpp"
#include "kiln/world.hpp"

namespace kiln::detail {

class Bounds {
 public:
  Bounds() { morphed_.without<Skinned>().changed<MorphWeight, MeshInstance>(); }

  void operator()(World& world);

 private:
  Query morphed_;
  Query skinned_;
};

}  // namespace kiln::detail
