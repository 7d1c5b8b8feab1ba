// A closed path over a scene's plane.
#pragma once

#include <span>
#include <vector>

#include "kiln/content.hpp"
#include "kiln/placement.hpp"

namespace kiln::flight {

class Route {
 public:
  // Straight from each point to the next, and from the last to the first. There must be at least one.
  explicit Route(std::vector<DVec3> points);

  // To and fro along X, so that the centre of each cell comes within `radius`. It skips strips that have no cell.
  static Route sweeping(std::span<const CellInfo> cells, double radius);

  double length() const { return distances_.back(); }

  // Its start, for a distance of length() or more.
  DVec3 at(double distance) const;

 private:
  std::vector<DVec3> points_;      // with the first again at the end
  std::vector<double> distances_;  // of each from the start
};

}  // namespace kiln::flight
