#include "weld.hpp"

#include <array>
#include <cstring>
#include <glm/geometric.hpp>
#include <map>
#include <stdexcept>

namespace collision {
namespace {

template <class T>
T load(std::span<const std::uint8_t> bytes, std::size_t offset) {
  if (offset + sizeof(T) > bytes.size()) throw std::out_of_range("a mesh points past the end of its data");
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

// In the order in which they are drawn.
std::vector<kiln::Vec3> positions_of(kiln::MeshPrimitive primitive) {
  kiln::VertexAttribute positions;
  for (const kiln::VertexAttribute attribute : primitive.attributes()) {
    if (attribute.semantic() == "POSITION") positions = attribute;
  }
  if (!positions || positions.type() != kiln::AttributeType::Float)
    throw std::runtime_error("positions must be floats");

  const std::span<const std::uint8_t> indices = primitive.indices();
  const bool is_indexed = primitive.index_type() != kiln::IndexType::None;
  const std::size_t width = primitive.index_type() == kiln::IndexType::UInt16 ? 2 : 4;
  std::vector<kiln::Vec3> drawn(is_indexed ? indices.size() / width : primitive.vertex_count());
  for (std::size_t at = 0; at < drawn.size(); ++at) {
    std::size_t vertex = at;
    if (is_indexed) vertex = width == 2 ? load<std::uint16_t>(indices, 2 * at) : load<std::uint32_t>(indices, 4 * at);
    drawn[at] = load<kiln::Vec3>(primitive.vertices(), positions.offset() + vertex * positions.stride());
  }
  return drawn;
}

}  // namespace

std::vector<kiln::Vec3> triangles_of(kiln::Mesh mesh) {
  std::vector<kiln::Vec3> triangles;
  for (const kiln::MeshPrimitive primitive : mesh.primitives()) {
    const kiln::Topology topology = primitive.topology();
    if (topology < kiln::Topology::Triangles) continue;
    const std::vector<kiln::Vec3> drawn = positions_of(primitive);
    for (std::size_t last = 2; last < drawn.size(); last += topology == kiln::Topology::Triangles ? 3 : 1) {
      std::array corners = {drawn[topology == kiln::Topology::TriangleFan ? 0 : last - 2], drawn[last - 1],
                            drawn[last]};
      if (topology == kiln::Topology::TriangleStrip && last % 2 != 0) std::swap(corners[0], corners[1]);
      triangles.insert(triangles.end(), corners.begin(), corners.end());
    }
  }
  return triangles;
}

std::vector<kiln::Vec3> triangles_of_box(kiln::Vec3 min, kiln::Vec3 max) {
  // A corner's bits choose max for x, y and z. Faces wind anticlockwise, seen from outside.
  constexpr unsigned kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                     {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  std::vector<kiln::Vec3> triangles;
  for (const auto& face : kFaces) {
    for (const unsigned corner : {face[0], face[1], face[2], face[0], face[2], face[3]}) {
      triangles.emplace_back((corner & 1) != 0 ? max.x : min.x, (corner & 2) != 0 ? max.y : min.y,
                             (corner & 4) != 0 ? max.z : min.z);
    }
  }
  return triangles;
}

Shape::Draft weld(std::span<const kiln::Vec3> triangles) {
  Shape::Draft shape;
  std::map<std::array<float, 3>, std::uint32_t> numbers;
  for (; triangles.size() >= 3; triangles = triangles.subspan(3)) {
    if (glm::cross(triangles[1] - triangles[0], triangles[2] - triangles[0]) == kiln::Vec3(0)) continue;
    for (const kiln::Vec3 corner : triangles.first(3)) {
      const auto [known, is_new] = numbers.try_emplace({corner.x, corner.y, corner.z}, shape.corners.size());
      if (is_new) shape.corners.push_back(corner);
      shape.indices.push_back(known->second);
    }
  }
  return shape;
}

}  // namespace collision
