// GLM under the names of GLSL and HLSL, for `using namespace kiln::shader`. A float3 is a kiln::Vec3, so components'
// fields need no conversion. Matrices are column-major, and `*` is the matrix product, as in GLSL.
//
// sin, pow and the like come from the C library, so their last bits can differ between machines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>
#include <string_view>

#include "kiln/detail/blittable.hpp"
#include "kiln/math.hpp"

namespace kiln::detail {

template <glm::length_t Length, class T>
using Packed = glm::vec<Length, T, glm::packed_highp>;

template <class... T>
inline constexpr bool kAllBlittable = (is_blittable<T>() && ...);

template <std::size_t Size>
struct Swizzle {
  static constexpr glm::length_t kLength = Size - 1;

  // Any other letter gives an axis that no vector has.
  constexpr Swizzle(const char (&letters)[Size]) {
    for (glm::length_t at = 0; at < kLength; ++at) {
      const std::size_t found = std::string_view("xyzwrgba").find(letters[at]);
      axes[at] = found == std::string_view::npos ? 4 : static_cast<glm::length_t>(found % 4);
      if (axes[at] > highest) highest = axes[at];
    }
  }

  glm::length_t axes[Size] = {};
  glm::length_t highest = 0;
};

// The order of a glm::quat's members, and of four numbers in its constructor, depends on GLM's version and settings.
inline glm::quat to_glm(Quat rotation) {
  return {rotation.w, glm::vec3(rotation.x, rotation.y, rotation.z)};
}

inline Quat from_glm(glm::quat rotation) {
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}

}  // namespace kiln::detail

namespace kiln::shader {

using vec2 = Vec2;
using vec3 = Vec3;
using vec4 = Vec4;
using ivec2 = detail::Packed<2, std::int32_t>;
using ivec3 = detail::Packed<3, std::int32_t>;
using ivec4 = detail::Packed<4, std::int32_t>;
using uvec2 = detail::Packed<2, std::uint32_t>;
using uvec3 = detail::Packed<3, std::uint32_t>;
using uvec4 = detail::Packed<4, std::uint32_t>;
using mat2 = glm::mat<2, 2, float, glm::packed_highp>;
using mat3 = glm::mat<3, 3, float, glm::packed_highp>;
using mat4 = glm::mat<4, 4, float, glm::packed_highp>;
using quat = Quat;

using float2 = vec2;
using float3 = vec3;
using float4 = vec4;
using int2 = ivec2;
using int3 = ivec3;
using int4 = ivec4;
using uint2 = uvec2;
using uint3 = uvec3;
using uint4 = uvec4;
using float2x2 = mat2;
using float3x3 = mat3;
using float4x4 = mat4;

static_assert(
    detail::kAllBlittable<vec2, vec3, vec4, ivec2, ivec3, ivec4, uvec2, uvec3, uvec4, mat2, mat3, mat4, quat>);
static_assert(sizeof(vec3) == 12 && sizeof(ivec3) == 12 && sizeof(mat3) == 36 && alignof(mat4) == 4);

// NOLINTBEGIN(misc-unused-using-decls)
using glm::abs, glm::ceil, glm::floor, glm::fract, glm::mod, glm::round, glm::sign, glm::trunc;
using glm::acos, glm::asin, glm::atan, glm::cos, glm::degrees, glm::radians, glm::sin, glm::tan;
using glm::all, glm::any, glm::equal, glm::greaterThan, glm::greaterThanEqual, glm::lessThan, glm::lessThanEqual;
using glm::clamp, glm::max, glm::min, glm::mix, glm::smoothstep, glm::step;
using glm::cross, glm::distance, glm::dot, glm::faceforward, glm::length, glm::normalize, glm::reflect, glm::refract;
using glm::determinant, glm::inverse, glm::transpose;
using glm::exp, glm::exp2, glm::inversesqrt, glm::log, glm::log2, glm::pow, glm::sqrt;
// NOLINTEND(misc-unused-using-decls)

template <class T, class Amount>
T lerp(const T& from, const T& to, const Amount& amount) {
  return glm::mix(from, to, amount);
}

template <class T>
T saturate(const T& value) {
  return glm::clamp(value, T(0), T(1));
}

template <class T>
T frac(const T& value) {
  return glm::fract(value);
}

template <class T>
T rsqrt(const T& value) {
  return glm::inversesqrt(value);
}

// swizzle<"xz">(v) is a shader's v.xz, to read. GLM's own need a macro that changes its types for the whole program.
template <detail::Swizzle Letters, glm::length_t Length, class T, glm::qualifier Q>
glm::vec<Letters.kLength, T, Q> swizzle(const glm::vec<Length, T, Q>& vector) {
  static_assert(Letters.kLength >= 2 && Letters.kLength <= 4, "a swizzle has two to four letters");
  static_assert(Letters.highest < Length, "this vector has no such axis");
  glm::vec<Letters.kLength, T, Q> picked;
  for (glm::length_t at = 0; at < Letters.kLength; ++at) picked[at] = vector[Letters.axes[at]];
  return picked;
}

// ---- Rotations. They and `axis` must have unit length.

inline quat axis_angle(vec3 axis, float angle) {
  return detail::from_glm(glm::angleAxis(angle, glm::vec3(axis)));
}

inline vec3 mul(quat rotation, vec3 vector) {
  return detail::to_glm(rotation) * glm::vec3(vector);
}

// `first`, and then `second`.
inline quat mul(quat second, quat first) {
  return detail::from_glm(detail::to_glm(second) * detail::to_glm(first));
}

inline quat inverse(quat rotation) {
  return detail::from_glm(glm::conjugate(detail::to_glm(rotation)));
}

// The short way round.
inline quat slerp(quat from, quat to, float amount) {
  return detail::from_glm(glm::slerp(detail::to_glm(from), detail::to_glm(to), amount));
}

// Gives any quaternion unit length.
inline quat normalize(quat rotation) {
  return detail::from_glm(glm::normalize(detail::to_glm(rotation)));
}

}  // namespace kiln::shader
