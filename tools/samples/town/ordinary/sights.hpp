// What ordinary code can read of the town. The bridge implements it.
#pragma once

#include <cstddef>
#include <kiln/field_types.hpp>
#include <kiln/math.hpp>
#include <map>
#include <string_view>

namespace town {

struct GuardSight {
  kiln::Vec3 position;
  bool is_walking = false;
};

// Lists have what is loaded, by id. An id lasts until the next frame.
class Sights {
 public:
  virtual ~Sights() = default;

  virtual double seconds() const = 0;
  virtual float sunlight() const = 0;
  virtual kiln::Vec3 player() const = 0;
  virtual std::size_t lamps() const = 0;
  virtual std::map<std::string_view, float> door_degrees() const = 0;
  virtual std::map<std::string_view, GuardSight> guards() const = 0;
  virtual std::string_view id_of(kiln::Entity entity) const = 0;
};

}  // namespace town
