#include "schema/rotation.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace kiln::baker {
namespace {

struct SineCosine {
  double sine = 0;
  double cosine = 1;
};

// From 0 to 45 degrees, where nine terms of the Taylor series leave less than a double's rounding.
SineCosine first_octant(double degrees) {
  // The two must be equal here, so that their products cancel exactly.
  if (degrees == 45) return {std::numbers::sqrt2 / 2, std::numbers::sqrt2 / 2};
  const double angle = degrees * (std::numbers::pi / 180);
  const double square = angle * angle;
  double sine = 1;
  double cosine = 1;
  for (int power = 16; power >= 2; power -= 2) {
    sine = 1 - sine * square * (1.0 / (power * (power + 1)));
    cosine = 1 - cosine * square * (1.0 / (power * (power - 1)));
  }
  return {angle * sine, cosine};
}

// The C library's sine varies by CPU. In degrees, every step of the reduction is exact.
SineCosine sine_cosine(double degrees) {
  if (degrees == 0) return {};  // most things are turned about one axis alone
  double rest = std::abs(degrees);
  if (rest >= 360) rest = std::fmod(rest, 360);
  const int quadrant = rest >= 270 ? 3 : rest >= 180 ? 2 : rest >= 90 ? 1 : 0;
  rest -= 90 * quadrant;
  SineCosine result = first_octant(rest <= 45 ? rest : 90 - rest);
  if (rest > 45) std::swap(result.sine, result.cosine);
  for (int turn = 0; turn < quadrant; ++turn) result = {result.cosine, -result.sine};
  return {degrees < 0 ? -result.sine : result.sine, result.cosine};
}

// Adding zero turns a negative zero into the plain one.
float rounded(double value) {
  return static_cast<float>(value) + 0.0F;
}

}  // namespace

Quat quat_from_euler(double x, double y, double z) {
  const auto [sx, cx] = sine_cosine(x / 2);
  const auto [sy, cy] = sine_cosine(y / 2);
  const auto [sz, cz] = sine_cosine(z / 2);
  return {rounded(sx * cy * cz - cx * sy * sz), rounded(cx * sy * cz + sx * cy * sz),
          rounded(cx * cy * sz - sx * sy * cz), rounded(cx * cy * cz + sx * sy * sz)};
}

std::optional<Quat> normalized(const Quat& quat) {
  constexpr double kTolerance = 1e-6;
  const double x = quat.x;
  const double y = quat.y;
  const double z = quat.z;
  const double w = quat.w;
  const double square = x * x + y * y + z * z + w * w;
  if (square == 0) return std::nullopt;
  if (std::abs(square - 1) <= 2 * kTolerance) return quat;
  const double length = std::sqrt(square);
  return Quat{rounded(x / length), rounded(y / length), rounded(z / length), rounded(w / length)};
}

}  // namespace kiln::baker
