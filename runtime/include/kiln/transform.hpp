// Arithmetic on transforms. The baker and the built-in systems give the same bits as these, on every CPU.
#pragma once

#include "kiln/components.hpp"
#include "kiln/math.hpp"

namespace kiln {

// The world transform of an entity with no parent. The rotation must have unit length.
WorldTransform to_world(const Transform& local);

WorldTransform to_world(const Transform& local, const WorldTransform& parent);

// The matrix that applies `local`, and then `parent`.
WorldTransform combine(const WorldTransform& local, const WorldTransform& parent);

// Not finite if the transform is flat.
WorldTransform inverse(const WorldTransform& transform);

// Whether it turns a mesh inside out.
bool is_mirrored(const WorldTransform& transform);

// What gives `world` under `parent`, or as near as a Transform can: shear is lost. A flat parent counts as the origin.
Transform to_local(const WorldTransform& world, const WorldTransform& parent = {});

Vec3 transform_point(const WorldTransform& transform, Vec3 point);

}  // namespace kiln
