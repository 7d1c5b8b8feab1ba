#include "import/meshopt_v1.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace kiln::baker {
namespace {

constexpr std::size_t kGroupSize = 16;
constexpr std::size_t kLargestBlock = 256;

// Past its end it gives zeros, and remembers that.
class PackedReader {
 public:
  explicit PackedReader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  std::uint8_t at(std::size_t position) const { return position < bytes_.size() ? bytes_[position] : 0; }
  std::uint8_t next() { return at(take(1)); }

  // Passes over some bytes, and gives the position of the first.
  std::size_t take(std::size_t count) { return std::exchange(position_, position_ + count); }

  // Field `index` of the two-bit fields that start at `position`.
  unsigned two_bits(std::size_t position, std::size_t index) const {
    return at(position + index / 4) >> (index % 4 * 2) & 3;
  }

  bool is_at_end() const { return position_ == bytes_.size(); }

 private:
  std::span<const std::uint8_t> bytes_;
  std::size_t position_ = 0;
};

// A field with all its bits set stands for a whole byte, which follows the fields.
void read_group(PackedReader& reader, unsigned bits, std::uint8_t* deltas) {
  if (bits == 0) return;
  const std::size_t fields = reader.take(kGroupSize * bits / 8);
  const unsigned all_set = (1U << bits) - 1;
  for (std::size_t i = 0; i < kGroupSize; ++i) {
    const std::size_t bit = i * bits % 8;
    const unsigned field = reader.at(fields + i * bits / 8) >> (bits == 1 ? bit : 8 - bits - bit) & all_set;
    deltas[i] = bits != 8 && field == all_set ? reader.next() : static_cast<std::uint8_t>(field);
  }
}

// One byte of each element of a block.
std::array<std::uint8_t, kLargestBlock> read_deltas(PackedReader& reader, unsigned control, std::size_t count) {
  static constexpr unsigned kBits[] = {0, 1, 2, 4, 8};
  std::array<std::uint8_t, kLargestBlock> deltas{};
  if (control == 3) std::generate_n(deltas.begin(), count, [&] { return reader.next(); });
  if (control >= 2) return deltas;
  const std::size_t groups = (count + kGroupSize - 1) / kGroupSize;
  const std::size_t header = reader.take((groups + 3) / 4);
  for (std::size_t group = 0; group < groups; ++group) {
    read_group(reader, kBits[control + reader.two_bits(header, group)], &deltas[group * kGroupSize]);
  }
  return deltas;
}

// Adds each zigzag field of `deltas` to that of `previous`.
std::uint32_t add_fields(std::uint32_t previous, std::uint32_t deltas, unsigned bits) {
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = deltas >> shift & mask;
    const std::uint32_t delta = (zigzag & 1) != 0 ? ~(zigzag >> 1) : zigzag >> 1;
    sum |= (((previous >> shift) + delta) & mask) << shift;
  }
  return sum;
}

bool is_channel_mode(std::uint8_t mode) {
  return mode <= 1 || (mode & 0xF) == 2;
}

// Turns an element's deltas into its values, four bytes at a time.
void apply_deltas(std::span<const std::uint8_t> modes, const std::uint8_t* previous, std::uint8_t* element) {
  for (std::size_t channel = 0; channel < modes.size(); ++channel) {
    std::uint32_t before = 0;
    std::uint32_t word = 0;
    std::memcpy(&before, previous + 4 * channel, 4);
    std::memcpy(&word, element + 4 * channel, 4);
    const std::uint8_t mode = modes[channel];
    word = mode <= 1 ? add_fields(before, word, 8U << mode) : before ^ std::rotr(word, mode >> 4);
    std::memcpy(element + 4 * channel, &word, 4);
  }
}

}  // namespace

bool decode_meshopt_v1(std::span<const std::uint8_t> packed, std::size_t stride, std::span<std::uint8_t> out) {
  const std::size_t channels = stride / 4;
  const std::size_t tail = std::max<std::size_t>(stride + channels, 24);
  if (packed.size() <= tail || !std::ranges::all_of(packed.last(channels), is_channel_mode)) return false;

  PackedReader reader(packed.subspan(1, packed.size() - 1 - tail));
  const std::size_t block_size = std::min(8192 / stride / kGroupSize * kGroupSize, kLargestBlock) * stride;
  for (std::size_t block = 0; block < out.size(); block += block_size) {
    const std::size_t count = std::min(block_size, out.size() - block) / stride;
    const std::size_t controls = reader.take(channels);
    for (std::size_t byte = 0; byte < stride; ++byte) {
      const auto deltas = read_deltas(reader, reader.two_bits(controls, byte), count);
      for (std::size_t i = 0; i < count; ++i) out[block + i * stride + byte] = deltas[i];
    }
  }
  const std::uint8_t* previous = packed.last(stride + channels).data();
  for (std::size_t at = 0; at < out.size(); at += stride) {
    apply_deltas(packed.last(channels), previous, &out[at]);
    previous = &out[at];
  }
  return reader.is_at_end();
}

}  // namespace kiln::baker
