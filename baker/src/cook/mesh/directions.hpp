// Unit vectors, from operations that round alike on every CPU.
#pragma once

#include <cmath>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>

namespace kiln::baker {

// `otherwise`, if the vector has no direction.
inline glm::dvec3 direction_of(const glm::dvec3& vector, const glm::dvec3& otherwise = glm::dvec3(0)) {
  const double length = glm::length(vector);
  return length > 0 && std::isfinite(length) ? vector / length : otherwise;
}

// The direction of the part of a vector that is at right angles to a unit normal, or zero.
inline glm::dvec3 direction_across(const glm::dvec3& normal, const glm::dvec3& vector) {
  return direction_of(vector - normal * glm::dot(normal, vector));
}

inline glm::dvec3 any_direction_across(const glm::dvec3& normal) {
  return direction_across(normal, std::abs(normal.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0));
}

}  // namespace kiln::baker
