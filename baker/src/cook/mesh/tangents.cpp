#include "cook/mesh/tangents.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "cook/mesh/directions.hpp"
#include "cook/mesh/vertex_order.hpp"

namespace kiln::baker {
namespace {

constexpr std::uint32_t kNoCorner = ~std::uint32_t{0};

// A corner is a position in the indices. It also stands for the edge from it to the next of its triangle.
std::uint32_t next_corner(std::uint32_t corner) {
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

// Abramowitz and Stegun's 4.4.46, as the C library's result depends on the CPU.
double arc_cosine(double cosine) {
  constexpr double kTerms[] = {-0.0012624911, 0.0066700901, -0.0170881256, 0.0308918810,
                               -0.0501743046, 0.0889789874, -0.2145988016, 1.5707963050};
  const double x = std::min(std::abs(cosine), 1.0);
  double sum = 0;
  for (const double term : kTerms) sum = sum * x + term;
  const double angle = std::sqrt(1 - x) * sum;
  return cosine < 0 ? 3.141592653589793 - angle : angle;
}

struct MappedSurface {
  const Channel& positions;
  const Channel& normals;
  const Channel& uvs;
};

struct FaceMapping {
  glm::dvec3 along_u{0};
  int sign = 0;  // the tangent's w; zero if the triangle says nothing about it
};

FaceMapping mapping_of(const MappedSurface& surface, const std::uint32_t* corners) {
  const glm::dvec3 origin = surface.positions.xyz(corners[0]);
  const glm::dvec3 first = surface.positions.xyz(corners[1]) - origin;
  const glm::dvec3 second = surface.positions.xyz(corners[2]) - origin;
  if (first == glm::dvec3(0) || second == glm::dvec3(0) || first == second) return {};

  const auto step = [&](int corner, int axis) {
    return double{surface.uvs.at(corners[corner])[axis]} - surface.uvs.at(corners[0])[axis];
  };
  const double area = step(1, 0) * step(2, 1) - step(1, 1) * step(2, 0);
  if (area == 0) return {};
  // glTF's v runs down the image, so a mapping that is not mirrored has a negative area.
  return {direction_of((first * step(2, 1) - second * step(1, 1)) / area), area < 0 ? 1 : -1};
}

// For each edge, the one that runs the other way between the same vertices. Triangles without area have none.
std::vector<std::uint32_t> opposite_edges(const Geometry& geometry, const std::vector<std::uint32_t>& vertex_at) {
  struct Edge {
    std::uint64_t ends;
    bool descends;
    std::uint32_t corner;
  };
  std::vector<Edge> edges;
  edges.reserve(vertex_at.size());
  const Channel& positions = geometry.positions();
  for (std::uint32_t first = 0; first < vertex_at.size(); first += 3) {
    const auto at = [&](std::uint32_t corner) { return positions.xyz(geometry.indices[first + corner]); };
    if (at(0) == at(1) || at(1) == at(2) || at(2) == at(0)) continue;
    for (std::uint32_t corner = first; corner < first + 3; ++corner) {
      const std::uint64_t from = vertex_at[corner];
      const std::uint64_t to = vertex_at[next_corner(corner)];
      edges.push_back({std::min(from, to) << 32 | std::max(from, to), from > to, corner});
    }
  }
  std::ranges::sort(edges, {}, [](const Edge& edge) { return std::tuple(edge.ends, edge.descends, edge.corner); });

  std::vector<std::uint32_t> opposite(vertex_at.size(), kNoCorner);
  for (auto begin = edges.begin(); begin != edges.end();) {
    const auto end = std::find_if(begin, edges.end(), [&](const Edge& edge) { return edge.ends != begin->ends; });
    const auto middle = std::find_if(begin, end, [](const Edge& edge) { return edge.descends; });
    for (auto up = begin, down = middle; up != middle && down != end; ++up, ++down) {
      opposite[up->corner] = down->corner;
      opposite[down->corner] = up->corner;
    }
    begin = end;
  }
  return opposite;
}

// The corners that share a tangent.
struct CornerFans {
  std::vector<std::uint32_t> of_corner;
  std::vector<float> signs;
};

CornerFans find_fans(const Geometry& geometry, const MappedSurface& surface) {
  // Other attributes do not split tangents.
  const VertexClasses alike =
      equal_vertices(std::array{&surface.positions, &surface.normals, &surface.uvs}, geometry.vertex_count);
  std::vector<std::uint32_t> vertex_at = geometry.indices;
  for (std::uint32_t& vertex : vertex_at) vertex = alike.of_vertex[vertex];
  const std::vector<std::uint32_t> opposite = opposite_edges(geometry, vertex_at);

  std::vector<int> own_signs(vertex_at.size() / 3);
  for (std::size_t i = 0; i < own_signs.size(); ++i) own_signs[i] = mapping_of(surface, &geometry.indices[3 * i]).sign;
  std::vector<int> signs = own_signs;  // a triangle without one takes that of the first fan to reach it

  CornerFans fans{.of_corner = std::vector(vertex_at.size(), kNoCorner)};
  std::vector<std::uint32_t> fan_of_vertex(alike.count, kNoCorner);
  for (std::uint32_t start = 0; start < vertex_at.size(); ++start) {
    const int sign = own_signs[start / 3];
    if (sign == 0 || fans.of_corner[start] != kNoCorner) continue;
    const auto fan = static_cast<std::uint32_t>(fans.signs.size());
    fans.signs.push_back(static_cast<float>(sign));
    fans.of_corner[start] = fan;
    fan_of_vertex[vertex_at[start]] = std::min(fan, fan_of_vertex[vertex_at[start]]);
    for (const bool forwards : {true, false}) {
      for (std::uint32_t corner = start;;) {
        const std::uint32_t edge = opposite[forwards ? corner : next_corner(next_corner(corner))];
        if (edge == kNoCorner) break;
        corner = forwards ? next_corner(edge) : edge;
        if (fans.of_corner[corner] != kNoCorner || signs[corner / 3] == -sign) break;
        signs[corner / 3] = sign;
        fans.of_corner[corner] = fan;
      }
    }
  }
  for (std::size_t corner = 0; corner < vertex_at.size(); ++corner) {
    if (fans.of_corner[corner] != kNoCorner) continue;
    std::uint32_t& fan = fan_of_vertex[vertex_at[corner]];
    if (fan == kNoCorner) {
      fan = static_cast<std::uint32_t>(fans.signs.size());
      fans.signs.push_back(1);
    }
    fans.of_corner[corner] = fan;
  }
  return fans;
}

// Gives each vertex one fan, and returns it.
std::vector<std::uint32_t> split_by_fan(Geometry& geometry, const CornerFans& fans) {
  const std::size_t corners = geometry.indices.size();
  constexpr std::size_t kSize = sizeof(std::uint32_t);
  const meshopt_Stream streams[] = {{geometry.indices.data(), kSize, kSize}, {fans.of_corner.data(), kSize, kSize}};
  std::vector<std::uint32_t> indices(corners);
  std::vector<std::uint32_t> sources(
      meshopt_generateVertexRemapMulti(indices.data(), nullptr, corners, corners, streams, std::size(streams)));
  std::vector<std::uint32_t> fan_of_vertex(sources.size());
  for (std::size_t corner = 0; corner < corners; ++corner) {
    sources[indices[corner]] = geometry.indices[corner];
    fan_of_vertex[indices[corner]] = fans.of_corner[corner];
  }
  geometry.rearrange(sources);
  geometry.indices = std::move(indices);
  return fan_of_vertex;
}

// Not normalised, and zero where no triangle gives a direction.
std::vector<glm::dvec3> sum_fans(const MappedSurface& surface, const std::vector<std::uint32_t>& indices,
                                 const CornerFans& fans) {
  std::vector<glm::dvec3> sums(fans.signs.size(), glm::dvec3(0));
  for (std::uint32_t first = 0; first < indices.size(); first += 3) {
    const FaceMapping face = mapping_of(surface, &indices[first]);
    if (face.sign == 0) continue;
    for (std::uint32_t corner = first; corner < first + 3; ++corner) {
      const glm::dvec3 normal = direction_of(surface.normals.xyz(indices[corner]));
      const auto towards = [&](std::uint32_t other) {
        return direction_across(normal, surface.positions.xyz(indices[other]) - surface.positions.xyz(indices[corner]));
      };
      const std::uint32_t next = next_corner(corner);
      const double angle = arc_cosine(glm::dot(towards(next), towards(next_corner(next))));
      sums[fans.of_corner[corner]] += angle * direction_across(normal, face.along_u);
    }
  }
  return sums;
}

}  // namespace

void add_tangents(Geometry& geometry, std::uint32_t uv_set) {
  const std::string uv_name = "TEXCOORD_" + std::to_string(uv_set);
  const Channel* uvs = find_channel(geometry.attributes, uv_name);
  if (geometry.topology != Topology::Triangles || uvs == nullptr) return;
  if (find_channel(geometry.attributes, "TANGENT") != nullptr) return;

  const MappedSurface rest{geometry.positions(), *find_channel(geometry.attributes, "NORMAL"), *uvs};
  const CornerFans fans = find_fans(geometry, rest);
  const std::vector<std::uint32_t> fan_of = split_by_fan(geometry, fans);

  Channel tangents = Channel::of_floats("TANGENT", 4, geometry.vertex_count);
  const std::vector<glm::dvec3> sums = sum_fans(rest, geometry.indices, fans);
  for (std::size_t vertex = 0; vertex < geometry.vertex_count; ++vertex) {
    tangents.set_xyz(vertex, direction_of(sums[fan_of[vertex]], any_direction_across(rest.normals.xyz(vertex))));
    tangents.at(vertex)[3] = fans.signs[fan_of[vertex]];
  }

  for (std::size_t target = 0; target < geometry.targets.size(); ++target) {
    if (geometry.targets[target].empty()) continue;
    const std::vector<glm::dvec3> moved = sum_fans(
        {geometry.morphed("POSITION", target), geometry.morphed("NORMAL", target), geometry.morphed(uv_name, target)},
        geometry.indices, fans);
    if (moved == sums) continue;
    Channel offsets = Channel::of_floats("TANGENT", 3, geometry.vertex_count);
    for (std::size_t vertex = 0; vertex < geometry.vertex_count; ++vertex) {
      const Vec3 tangent(direction_of(moved[fan_of[vertex]], tangents.xyz(vertex)));
      offsets.set_xyz(vertex, glm::dvec3(tangent) - tangents.xyz(vertex));
    }
    geometry.targets[target].push_back(std::move(offsets));
  }
  geometry.attributes.push_back(std::move(tangents));
}

}  // namespace kiln::baker
