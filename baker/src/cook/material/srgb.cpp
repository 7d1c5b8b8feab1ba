#include "cook/material/srgb.hpp"

#include <array>

namespace kiln::baker {
namespace {

// The power 2.4 is a square times that square's fifth root, which Newton's method finds.
constexpr double light_of(double encoded) {
  if (encoded <= 0.04045) return encoded / 12.92;
  const double base = (encoded + 0.055) / 1.055;
  const double square = base * base;
  double root = 1;
  for (int step = 0; step < 16; ++step) root = (4 * root + square / (root * root * root * root)) / 5;
  return square * root;
}

constexpr std::array<float, 256> light_table(double shift) {
  std::array<float, 256> table{};
  for (int code = 0; code < 256; ++code) table[code] = static_cast<float>(light_of((code + shift) / 255));
  return table;
}

constexpr std::array<float, 256> kLightOfCode = light_table(0);
constexpr std::array<float, 256> kLeastLightOfCode = light_table(-0.5);

}  // namespace

float srgb_to_linear(std::uint8_t code) {
  return kLightOfCode[code];
}

std::uint8_t linear_to_srgb(float light) {
  unsigned code = 0;
  for (unsigned bit = 128; bit != 0; bit >>= 1) code |= light >= kLeastLightOfCode[code | bit] ? bit : 0;
  return static_cast<std::uint8_t>(code);
}

}  // namespace kiln::baker
