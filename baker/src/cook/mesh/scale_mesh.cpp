#include "cook/mesh/scale_mesh.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>

namespace kiln::baker {
namespace {

template <class Number>
std::vector<float> scaled_as(const RawArray& positions, float scale) {
  std::vector<float> scaled;
  scaled.reserve(3 * positions.count);
  for (std::size_t vertex = 0; vertex < positions.count; ++vertex) {
    Number xyz[3];
    std::memcpy(xyz, positions.at(vertex), sizeof xyz);
    for (const float number : xyz) {
      const float plain =
          positions.format.normalized ? std::max(number / std::numeric_limits<Number>::max(), -1.0F) : number;
      scaled.push_back(plain * scale);
    }
  }
  return scaled;
}

std::vector<float> scaled_positions(const RawArray& positions, float scale) {
  switch (positions.format.type) {
    case AttributeType::Int8:
      return scaled_as<std::int8_t>(positions, scale);
    case AttributeType::UInt8:
      return scaled_as<std::uint8_t>(positions, scale);
    case AttributeType::Int16:
      return scaled_as<std::int16_t>(positions, scale);
    case AttributeType::UInt16:
      return scaled_as<std::uint16_t>(positions, scale);
    default:
      return scaled_as<float>(positions, scale);
  }
}

}  // namespace

RawMesh scale_mesh(RawMesh mesh, float scale) {
  using Accessor = std::tuple<const std::byte*, std::size_t, std::size_t, AttributeType, bool>;
  std::map<Accessor, Bytes> done;  // many primitives may share one
  for (RawPrimitive& primitive : mesh.primitives) {
    RawArray& positions = std::ranges::find(primitive.attributes, "POSITION", &RawAttribute::semantic)->values;
    const auto [entry, is_new] = done.try_emplace({positions.bytes.data(), positions.count, positions.stride,
                                                   positions.format.type, positions.format.normalized});
    if (is_new) entry->second = Bytes::adopt(scaled_positions(positions, scale));
    positions = {.format = {.components = 3}, .count = positions.count, .stride = sizeof(Vec3), .bytes = entry->second};
  }
  return mesh;
}

}  // namespace kiln::baker
