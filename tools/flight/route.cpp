#include "flight/route.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>
#include <map>
#include <utility>

namespace kiln::flight {
namespace {

DVec3 centre_of(const CellInfo& cell) {
  return {(cell.x + 0.5) * cell.size, 0, (cell.z + 0.5) * cell.size};
}

// The box around the centres of the cells that one pass covers.
struct Strip {
  DVec3 low{std::numeric_limits<double>::max()};
  DVec3 high{std::numeric_limits<double>::lowest()};
};

}  // namespace

Route::Route(std::vector<DVec3> points) : points_(std::move(points)), distances_{0} {
  points_.push_back(points_.front());
  for (std::size_t point = 1; point < points_.size(); ++point) {
    distances_.push_back(distances_.back() + glm::distance(points_[point - 1], points_[point]));
  }
}

Route Route::sweeping(std::span<const CellInfo> cells, double radius) {
  const double width = std::max(2 * radius, std::ranges::min(cells, {}, &CellInfo::size).size);
  const double first = centre_of(std::ranges::min(cells, {}, [](const CellInfo& cell) { return centre_of(cell).z; })).z;
  std::map<double, Strip> strips;
  for (const CellInfo& cell : cells) {
    const DVec3 centre = centre_of(cell);
    Strip& strip = strips[std::floor((centre.z - first) / width)];
    strip = {glm::min(strip.low, centre), glm::max(strip.high, centre)};
  }

  std::vector<DVec3> points;
  bool goes_back = false;
  for (const auto& [number, strip] : strips) {
    const double z = (strip.low.z + strip.high.z) / 2;
    points.emplace_back(goes_back ? strip.high.x : strip.low.x, 0, z);
    points.emplace_back(goes_back ? strip.low.x : strip.high.x, 0, z);
    goes_back = !goes_back;
  }
  return Route(std::move(points));
}

DVec3 Route::at(double distance) const {
  if (distance >= length()) return points_.front();
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(distances_, distance) - distances_.begin());
  const double share = (distance - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
  return points_[next - 1] + (points_[next] - points_[next - 1]) * share;
}

}  // namespace kiln::flight
