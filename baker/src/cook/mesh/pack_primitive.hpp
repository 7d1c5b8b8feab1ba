// Lays geometry out as the bytes that a renderer uploads.
#pragma once

#include <cstddef>

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// Where the geometry has fewer levels of detail than the mesh's `levels`, its last is repeated.
MeshPrimitive::Draft pack_primitive(Geometry geometry, std::size_t levels);

}  // namespace kiln::baker
