// Which section of its scene an entity is in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include "kiln/placement.hpp"

namespace kiln::baker {

struct Cell {
  std::int32_t x = 0;
  std::int32_t z = 0;
};

struct SectionKey {
  bool is_sound() const { return cell || !is_relative; }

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

}  // namespace kiln::baker
