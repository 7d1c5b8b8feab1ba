#include "weld.hpp"

#include <array>
#include <glm/geometric.hpp>
#include <kiln/mesh_reading.hpp>
#include <map>
#include <stdexcept>

namespace collision {

std::vector<kiln::Vec3> triangles_of(kiln::Mesh mesh) {
  if (const kiln::Result<> checked = kiln::check_mesh(mesh); !checked)
    throw std::runtime_error(checked.error().message);
  std::vector<kiln::Vec3> triangles;
  for (const kiln::MeshPrimitive primitive : mesh.primitives()) {
    if (primitive.topology() != kiln::Topology::Triangles) continue;
    const std::vector<kiln::Vec3> positions = kiln::read_positions(mesh, primitive);
    for (const std::uint32_t index : kiln::read_indices(primitive)) triangles.push_back(positions[index]);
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
