// The sRGB transfer function, with the same results on every CPU.
#pragma once

#include <cstdint>

namespace kiln::baker {

float srgb_to_linear(std::uint8_t code);

// The nearest code.
std::uint8_t linear_to_srgb(float light);

}  // namespace kiln::baker
