// Version 1 of the attribute bitstream, from appendix A of KHR_meshopt_compression. meshoptimizer 0.18 predates it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace kiln::baker {

inline bool is_meshopt_v1(std::span<const std::uint8_t> packed) {
  return !packed.empty() && packed[0] == 0xA1;
}

// `stride` is a multiple of 4 up to 256, and divides the size of `out`. False if the stream is invalid.
bool decode_meshopt_v1(std::span<const std::uint8_t> packed, std::size_t stride, std::span<std::uint8_t> out);

}  // namespace kiln::baker
