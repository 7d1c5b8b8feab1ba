#include "cook/mesh/normals.hpp"

#include <numeric>

#include "cook/mesh/directions.hpp"

namespace kiln::baker {
namespace {

constexpr glm::dvec3 kUp(0, 1, 0);

// Values that are only off by an exporter's rounding stay as they are.
bool has_unit_length(const float* xyz) {
  return std::abs(xyz[0] * xyz[0] + xyz[1] * xyz[1] + xyz[2] * xyz[2] - 1) < 5e-4F;
}

// As long as twice the triangle's area.
glm::dvec3 face_normal(const Channel& positions, const std::uint32_t* corners) {
  const glm::dvec3 first = positions.xyz(corners[0]);
  return glm::cross(positions.xyz(corners[1]) - first, positions.xyz(corners[2]) - first);
}

void add_flat_normals(Geometry& geometry) {
  geometry.rearrange(geometry.indices);
  std::iota(geometry.indices.begin(), geometry.indices.end(), 0);
  const std::size_t count = geometry.vertex_count;

  Channel normals = Channel::of_floats("NORMAL", 3, count);
  const Channel& positions = geometry.positions();
  for (std::size_t first = 0; first < count; first += 3) {
    const glm::dvec3 normal = direction_of(face_normal(positions, &geometry.indices[first]), kUp);
    for (std::size_t corner = 0; corner < 3; ++corner) normals.set_xyz(first + corner, normal);
  }
  for (std::size_t target = 0; target < geometry.targets.size(); ++target) {
    if (find_channel(geometry.targets[target], "POSITION") == nullptr) continue;
    const Channel moved = geometry.morphed("POSITION", target);
    Channel offsets = Channel::of_floats("NORMAL", 3, count);
    for (std::size_t first = 0; first < count; first += 3) {
      const glm::dvec3 rest = normals.xyz(first);
      const Vec3 normal(direction_of(face_normal(moved, &geometry.indices[first]), rest));
      for (std::size_t corner = 0; corner < 3; ++corner) offsets.set_xyz(first + corner, glm::dvec3(normal) - rest);
    }
    geometry.targets[target].push_back(std::move(offsets));
  }
  geometry.attributes.push_back(std::move(normals));
}

std::vector<glm::dvec3> sum_face_normals(const Geometry& geometry) {
  std::vector<glm::dvec3> sums(geometry.vertex_count, glm::dvec3(0));
  if (geometry.topology != Topology::Triangles) return sums;
  const Channel& positions = geometry.positions();
  for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
    const glm::dvec3 normal = face_normal(positions, &geometry.indices[first]);
    for (std::size_t corner = 0; corner < 3; ++corner) sums[geometry.indices[first + corner]] += normal;
  }
  return sums;
}

void mend_normals(const Geometry& geometry, Channel& normals) {
  std::vector<glm::dvec3> of_faces;
  for (std::size_t vertex = 0; vertex < geometry.vertex_count; ++vertex) {
    if (has_unit_length(normals.at(vertex))) continue;
    if (of_faces.empty()) of_faces = sum_face_normals(geometry);
    normals.set_xyz(vertex, direction_of(normals.xyz(vertex), direction_of(of_faces[vertex], kUp)));
  }
}

void mend_tangents(const Channel& normals, Channel& tangents, std::size_t vertex_count) {
  for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
    float* tangent = tangents.at(vertex);
    tangent[3] = tangent[3] < 0 ? -1 : 1;
    if (has_unit_length(tangent)) continue;
    tangents.set_xyz(vertex, direction_of(tangents.xyz(vertex), any_direction_across(normals.xyz(vertex))));
  }
}

}  // namespace

void complete_normals(Geometry& geometry) {
  if (Channel* normals = find_channel(geometry.attributes, "NORMAL")) {
    mend_normals(geometry, *normals);
    if (Channel* tangents = find_channel(geometry.attributes, "TANGENT")) {
      mend_tangents(*normals, *tangents, geometry.vertex_count);
    }
    return;
  }
  const auto is_tangent = [](const Channel& channel) { return channel.semantic == "TANGENT"; };
  std::erase_if(geometry.attributes, is_tangent);
  for (std::vector<Channel>& target : geometry.targets) std::erase_if(target, is_tangent);
  if (geometry.topology == Topology::Triangles) add_flat_normals(geometry);
}

}  // namespace kiln::baker
