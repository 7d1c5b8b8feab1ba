#pragma once

#include <kiln/baker/custom_bakers.hpp>

#include "collision.hpp"

namespace collision {

// The vertices and faces of a Wavefront .obj file. Faces must be convex.
std::optional<Shape::Draft> read_obj(const kiln::baker::SourceFile& file, kiln::baker::Context& context);

}  // namespace collision
