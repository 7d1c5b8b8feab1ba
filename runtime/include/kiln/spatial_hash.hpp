// Finds the points near a place. It is built whole, normally once a frame, and can then be searched from many threads.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kiln/math.hpp"

namespace kiln {

template <class T>
class SpatialHash {
 public:
  struct Point {
    Vec3 position;
    T value;
  };

  // Searches are quickest where `cell_size` is about twice their radius.
  explicit SpatialHash(float cell_size) : cells_per_metre_(1 / cell_size) {}

  // Replaces all points, and keeps the memory.
  void build(std::span<const Point> points) {
    starts_.assign(std::bit_ceil(2 * points.size() + 1) + 1, 0);
    for (const Point& point : points) ++starts_[bucket_of(cell_of(point.position))];
    for (std::size_t bucket = 1; bucket < starts_.size(); ++bucket) starts_[bucket] += starts_[bucket - 1];
    points_.assign(points.begin(), points.end());
    for (std::size_t at = points.size(); at-- > 0;)
      points_[--starts_[bucket_of(cell_of(points[at].position))]] = points[at];
  }

  // Calls visit(point) once for each that is at most `radius` away, in an order that depends only on the points.
  template <class Visit>
  void each_within(Vec3 centre, float radius, Visit visit) const {
    const auto is_near = [&](const Point& point) {
      const Vec3 apart = point.position - centre;
      return apart.x * apart.x + apart.y * apart.y + apart.z * apart.z <= radius * radius;
    };
    if (!(radius >= 0)) return;
    const Cell low = cell_of(centre - radius);
    const Cell high = cell_of(centre + radius);
    const Vec3 cells = Vec3(high - low) + 1.0F;
    if (cells.x * cells.y * cells.z > static_cast<float>(points_.size())) {
      for (const Point& point : points_) {
        if (is_near(point)) visit(point);
      }
      return;
    }
    for (Cell cell = low; cell.z <= high.z; ++cell.z) {
      for (cell.y = low.y; cell.y <= high.y; ++cell.y) {
        for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
          for (const Point& point : bucket_at(cell)) {
            if (is_near(point) && cell_of(point.position) == cell) visit(point);
          }
        }
      }
    }
  }

 private:
  using Cell = glm::vec<3, std::int32_t, glm::packed_highp>;

  // Places that are too far out, or not numbers, share the outermost cells.
  Cell cell_of(Vec3 position) const {
    const auto along = [&](float metres) {
      constexpr float kOutermost = 0x1p29F;
      const float cells = std::floor(metres * cells_per_metre_);
      return static_cast<std::int32_t>(cells > -kOutermost ? (std::min)(cells, kOutermost) : -kOutermost);
    };
    return {along(position.x), along(position.y), along(position.z)};
  }

  // Neighbours along x are neighbours in memory.
  std::size_t bucket_of(Cell cell) const {
    const std::uint64_t row = (static_cast<std::uint64_t>(cell.y) * 0x9E3779B97F4A7C15) ^
                              (static_cast<std::uint64_t>(cell.z) * 0xC2B2AE3D27D4EB4F);
    return ((row >> 32) + static_cast<std::uint64_t>(cell.x)) & (starts_.size() - 2);
  }

  std::span<const Point> bucket_at(Cell cell) const {
    const std::size_t bucket = bucket_of(cell);
    return std::span(points_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
  }

  float cells_per_metre_;
  std::vector<Point> points_;  // by bucket
  std::vector<std::uint32_t> starts_ = {0, 0};
};

}  // namespace kiln
