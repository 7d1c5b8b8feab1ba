// How far a simplified surface lies from the full one.
#pragma once

#include "cook/mesh/triangle_tree.hpp"

namespace kiln::baker {

// A distance within which every point of each surface is from the other: not only their vertices. It is at least
// `known`. Otherwise it exceeds the least such distance by at most a tenth plus `slack`, which must be positive.
// The slack grows if the work is out of proportion to the triangles.
double surface_distance(const TriangleTree& a, const TriangleTree& b, double known, double slack);

}  // namespace kiln::baker
