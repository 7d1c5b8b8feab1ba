#pragma once

#include <kiln/world.hpp>

#include "ordinary/sights.hpp"

namespace town {

// The town's "global" section must be loaded.
class WorldSights : public Sights {
 public:
  explicit WorldSights(const kiln::World& world) : world_(world) {}

  double seconds() const override;
  float sunlight() const override;
  kiln::Vec3 player() const override;
  std::size_t lamps() const override;
  std::map<std::string_view, float> door_degrees() const override;
  std::map<std::string_view, GuardSight> guards() const override;
  std::string_view id_of(kiln::Entity entity) const override { return world_.id_of(entity); }

 private:
  const kiln::World& world_;
};

}  // namespace town
