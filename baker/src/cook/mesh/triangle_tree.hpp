// A hierarchy of boxes around triangles, for asking how far things are from a surface.
#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_double3.hpp>
#include <span>
#include <vector>

namespace kiln::baker {

using Triangle = std::array<glm::dvec3, 3>;

class TriangleTree {
 public:
  // There must be a triangle. They may be degenerate.
  explicit TriangleTree(std::vector<Triangle> triangles);

  const std::vector<Triangle>& triangles() const { return triangles_; }

  // The least distance within which one triangle is from all the points, or else any such distance that is not more
  // than `enough`. `hint` is a triangle to try first, and is left at the one that was found.
  double reach(std::span<const glm::dvec3> points, double enough, std::uint32_t& hint) const;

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
