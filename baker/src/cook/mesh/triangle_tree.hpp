// A hierarchy of boxes around triangles, for asking how far things are from a surface.
#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_double3.hpp>
#include <span>
#include <vector>

namespace kiln::baker {

using Triangle = std::array<glm::dvec3, 3>;

double squared_distance(const glm::dvec3& point, const Triangle& triangle);

class TriangleTree {
 public:
  // There must be a triangle. They may be degenerate.
  explicit TriangleTree(std::vector<Triangle> triangles);

  const std::vector<Triangle>& triangles() const { return triangles_; }

  // What carries over from one search to the next.
  struct Cursor {
    std::uint32_t triangle = 0;  // the last that was found, which is tried first
    std::uint64_t steps = 0;     // counts the work
  };

  // The distance to the nearest triangle, or else to any that is within `enough`.
  double distance(const glm::dvec3& point, double enough, Cursor& cursor) const;

 private:
  // A node of n triangles is followed by its first n / 2, and then by the rest.
  struct Node {
    glm::dvec3 low;
    glm::dvec3 high;
  };

  void build(std::size_t node, std::span<std::uint32_t> members, const std::vector<glm::dvec3>& centres);

  std::vector<Triangle> triangles_;  // in the order of the leaves
  std::vector<Node> nodes_;
};

}  // namespace kiln::baker
