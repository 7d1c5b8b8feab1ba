// The triangles of all a mesh's primitives as one surface, so that simplifying cannot part them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// Triangles, as indices into each primitive's vertices.
using SurfaceLevel = std::vector<std::vector<std::uint32_t>>;

// meshoptimizer moves a vertex on a seam only along it, and none where seams meet. A flat-shaded mesh has seams at
// every edge, so vertices that differ in ways that may be ignored are shown to it as one. The borders between
// primitives, and breaks in weights or morph offsets, are always seams.
enum class IgnoredSeams { Shading, ShadingAndTexture };

class JoinedSurface {
 public:
  // The primitives must outlive it.
  JoinedSurface(std::span<const Geometry> primitives, const PositionGrid& grid, IgnoredSeams ignored);

  std::size_t triangle_count() const { return indices_.size() / 3; }

  // Stops at that many triangles, or at an estimated error that is that fraction of the surface's size. Gives no
  // triangles if the surface has a crowded vertex.
  SurfaceLevel simplified(std::size_t triangles, float error) const;

 private:
  // The vertices of one primitive that count as one.
  struct Knot {
    std::uint32_t primitive = 0;
    std::vector<std::uint32_t> vertices;
  };

  void append_triangle(const std::uint32_t* knots, SurfaceLevel& level) const;

  std::span<const Geometry> primitives_;
  std::vector<Knot> knots_;
  std::vector<Vec3> positions_;  // of the knots, moved and scaled into the unit cube
  std::vector<std::uint32_t> indices_;
};

}  // namespace kiln::baker
