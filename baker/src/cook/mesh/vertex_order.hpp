// Welds vertices, and orders triangles and vertices for the GPU's caches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// Sorts vertices into classes, which are numbered as they first appear.
struct VertexClasses {
  std::vector<std::uint32_t> of_vertex;
  std::size_t count = 0;

  // One vertex of each class.
  std::vector<std::uint32_t> examples() const;
};

// Vertices are of one class if they have the same bytes in all these channels.
VertexClasses equal_vertices(std::span<const Channel* const> channels, std::size_t vertex_count);

// As in a huge fan. meshoptimizer's simplifier, and its best order, take time with the square of the triangles there.
bool has_crowded_vertex(const std::vector<std::uint32_t>& triangles, std::size_t vertex_count);

void order_for_vertex_cache(std::vector<std::uint32_t>& triangles, std::size_t vertex_count);

// Leaves the vertices distinct, in the order of their first use. Points and lines keep their order.
void weld_and_order(Geometry& geometry);

}  // namespace kiln::baker
