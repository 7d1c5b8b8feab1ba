#include "import/meshopt.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "import/meshopt_v1.hpp"

namespace kiln::baker {
namespace {

using MeshoptMode = GltfMeshopt::Mode;
using MeshoptFilter = GltfMeshopt::Filter;

// The library asserts these.
std::string_view broken_rule(const GltfMeshopt& how) {
  if (how.mode != MeshoptMode::Attributes) {
    if (how.mode == MeshoptMode::Triangles && how.count % 3 != 0) return "triangles need a count that 3 divides";
    if (how.stride != 2 && how.stride != 4) return "indices need a byteStride of 2 or 4";
    return how.filter != MeshoptFilter::None ? "indices cannot have a filter" : "";
  }
  if (how.stride == 0 || how.stride % 4 != 0 || how.stride > 256) {
    return "attributes need a byteStride from 4 to 256 that 4 divides";
  }
  if (how.filter == MeshoptFilter::Quaternion && how.stride != 8) return "this filter needs a byteStride of 8";
  const bool takes_four = how.filter == MeshoptFilter::Octahedral || how.filter == MeshoptFilter::Color;
  return takes_four && how.stride > 8 ? "this filter needs a byteStride of 4 or 8" : "";
}

bool unpack(const GltfMeshopt& how, std::span<const std::uint8_t> packed, std::span<std::uint8_t> out) {
  switch (how.mode) {
    case MeshoptMode::Triangles:
      return meshopt_decodeIndexBuffer(out.data(), how.count, how.stride, packed.data(), packed.size()) == 0;
    case MeshoptMode::Indices:
      return meshopt_decodeIndexSequence(out.data(), how.count, how.stride, packed.data(), packed.size()) == 0;
    default:
      if (is_meshopt_v1(packed)) return decode_meshopt_v1(packed, how.stride, out);
      return meshopt_decodeVertexBuffer(out.data(), how.count, how.stride, packed.data(), packed.size()) == 0;
  }
}

// From YCoCg. The highest set bit of the alpha says how many bits the others use.
template <class Channel>
void decode_colors(std::span<std::uint8_t> bytes) {
  constexpr float kFull = std::numeric_limits<Channel>::max();
  for (std::size_t at = 0; at < bytes.size(); at += 4 * sizeof(Channel)) {
    Channel color[4];
    std::memcpy(color, &bytes[at], sizeof color);
    const int luma = color[0];
    const int orange = +static_cast<std::make_signed_t<Channel>>(color[1]);
    const int green = +static_cast<std::make_signed_t<Channel>>(color[2]);
    const int one = (1 << std::bit_width(color[3] | 1U)) - 1;
    const int alpha = color[3] & one >> 1;
    const int plain[] = {luma + orange - green, luma + green, luma - orange - green, alpha << 1 | (alpha & 1)};
    for (int i = 0; i < 4; ++i) {
      const float scaled = static_cast<float>(plain[i]) * (kFull / static_cast<float>(one));
      color[i] = static_cast<Channel>(std::round(std::clamp(scaled, 0.0F, kFull)));
    }
    std::memcpy(&bytes[at], color, sizeof color);
  }
}

void undo_filter(const GltfMeshopt& how, std::span<std::uint8_t> bytes) {
  switch (how.filter) {
    case MeshoptFilter::None:
      return;
    case MeshoptFilter::Octahedral:
      return meshopt_decodeFilterOct(bytes.data(), how.count, how.stride);
    case MeshoptFilter::Quaternion:
      return meshopt_decodeFilterQuat(bytes.data(), how.count, how.stride);
    case MeshoptFilter::Exponential:
      return meshopt_decodeFilterExp(bytes.data(), how.count, how.stride);
    case MeshoptFilter::Color:
      return how.stride == 4 ? decode_colors<std::uint8_t>(bytes) : decode_colors<std::uint16_t>(bytes);
  }
}

}  // namespace

Result<Bytes> decode_meshopt(const GltfMeshopt& how, std::span<const std::byte> packed) {
  if (const std::string_view rule = broken_rule(how); !rule.empty()) {
    return Error{ErrorCode::Damaged, fmt::format("in meshopt compression, {}", rule)};
  }
  // At best, a byte stands for four bytes of each of 256 vertices.
  constexpr std::size_t kBestRatio = 1024;
  const std::size_t size = how.count * how.stride;
  std::vector<std::uint8_t> bytes(size / kBestRatio <= packed.size() ? size : 0);
  if (bytes.size() != size ||
      !unpack(how, {reinterpret_cast<const std::uint8_t*>(packed.data()), packed.size()}, bytes)) {
    return Error{ErrorCode::Damaged,
                 fmt::format("its meshopt data is damaged, or does not hold {} elements", how.count)};
  }
  undo_filter(how, bytes);
  return Bytes::adopt(std::move(bytes));
}

}  // namespace kiln::baker
