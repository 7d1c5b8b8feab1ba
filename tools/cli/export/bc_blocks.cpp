#include "export/bc_blocks.hpp"

#include <cstddef>

namespace kiln::cli {
namespace {

std::uint64_t bits_at(const std::uint8_t* bytes, int size) {
  std::uint64_t bits = 0;
  while (size-- > 0) bits = bits << 8 | bytes[size];
  return bits;
}

// The value `step` of `steps` along the way.
std::uint8_t between(int from, int to, int step, int steps) {
  return static_cast<std::uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

Texel from_565(std::uint64_t bits) {
  const auto widened = [&](int shift, int width) {
    const std::uint64_t value = bits >> shift & ((1U << width) - 1);
    return static_cast<std::uint8_t>(value << (8 - width) | value >> (2 * width - 8));
  };
  return {widened(11, 5), widened(5, 6), widened(0, 5), 255};
}

// Two colours, and two bits for each texel. In BC1 alone, their order can ask for three colours and black.
void decode_bc_colors(const std::uint8_t* block, bool is_bc1, std::array<Texel, 16>& texels) {
  const std::uint64_t first = bits_at(block, 2);
  const std::uint64_t second = bits_at(block + 2, 2);
  const bool has_black = is_bc1 && first <= second;
  Texel palette[] = {from_565(first), from_565(second), {0, 0, 0, 255}, {0, 0, 0, 255}};
  for (int c = 0; c < 3; ++c) {
    palette[2][c] = between(palette[0][c], palette[1][c], 1, has_black ? 2 : 3);
    if (!has_black) palette[3][c] = between(palette[0][c], palette[1][c], 2, 3);
  }
  const std::uint64_t choices = bits_at(block + 4, 4);
  for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = palette[choices >> 2 * i & 3];
}

// Two values, and three bits for each texel. Their order asks for six more between them, or four with 0 and 255.
void decode_bc_channel(const std::uint8_t* block, int channel, std::array<Texel, 16>& texels) {
  std::uint8_t palette[] = {block[0], block[1], 0, 0, 0, 0, 0, 255};
  const int steps = block[0] > block[1] ? 7 : 5;
  for (int step = 1; step < steps; ++step) palette[step + 1] = between(block[0], block[1], step, steps);
  const std::uint64_t choices = bits_at(block + 2, 6);
  for (std::size_t i = 0; i < texels.size(); ++i) texels[i][channel] = palette[choices >> 3 * i & 7];
}

}  // namespace

std::array<Texel, 16> decode_bc_block(ImageFormat format, const std::uint8_t* block) {
  std::array<Texel, 16> texels{};
  texels.fill({0, 0, 0, 255});
  if (format == ImageFormat::Bc1) {
    decode_bc_colors(block, true, texels);
  } else if (format == ImageFormat::Bc3) {
    decode_bc_colors(block + 8, false, texels);
    decode_bc_channel(block, 3, texels);
  } else {
    decode_bc_channel(block, 0, texels);
    if (format == ImageFormat::Bc5) decode_bc_channel(block + 8, 1, texels);
  }
  return texels;
}

}  // namespace kiln::cli
