#include "cook/mesh/joined_surface.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "cook/mesh/directions.hpp"
#include "cook/mesh/vertex_order.hpp"

namespace kiln::baker {
namespace {

// More vertices than this meet only at the likes of a cone's tip, where comparing them all would be quadratic.
constexpr std::size_t kMostChoices = 16;

bool is_shading(const Channel* channel) {
  return channel->semantic == "NORMAL" || channel->semantic == "TANGENT";
}

bool is_texture(const Channel* channel) {
  return channel->semantic.starts_with("TEXCOORD_") || channel->semantic.starts_with("COLOR_");
}

void fit_unit_cube(std::vector<Vec3>& positions) {
  if (positions.empty()) return;
  glm::dvec3 low = positions[0];
  glm::dvec3 high = low;
  for (const glm::dvec3 position : positions) {
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  const double size = std::max({high.x - low.x, high.y - low.y, high.z - low.z});
  for (Vec3& position : positions) position = size > 0 ? Vec3((glm::dvec3(position) - low) / size) : Vec3(0);
}

double texture_gap(const Geometry& geometry, std::uint32_t a, std::uint32_t b) {
  double sum = 0;
  for (const Channel& channel : geometry.attributes) {
    if (!is_texture(&channel)) continue;
    for (std::size_t i = 0; i < channel.width; ++i) sum += std::abs(double{channel.at(a)[i]} - channel.at(b)[i]);
  }
  return sum;
}

}  // namespace

JoinedSurface::JoinedSurface(std::span<const Geometry> primitives, const PositionGrid& grid, IgnoredSeams ignored)
    : primitives_(primitives) {
  for (std::uint32_t primitive = 0; primitive < primitives.size(); ++primitive) {
    const Geometry& geometry = primitives[primitive];
    if (geometry.topology != Topology::Triangles) continue;
    std::vector<const Channel*> seams = geometry.channels();
    std::erase_if(seams, is_shading);
    if (ignored == IgnoredSeams::ShadingAndTexture) std::erase_if(seams, is_texture);
    const VertexClasses classes = equal_vertices(seams, geometry.vertex_count);

    const auto first = static_cast<std::uint32_t>(knots_.size());
    knots_.resize(first + classes.count, {.primitive = primitive});
    for (std::uint32_t vertex = 0; vertex < geometry.vertex_count; ++vertex) {
      knots_[first + classes.of_vertex[vertex]].vertices.push_back(vertex);
    }
    const Channel& stored = geometry.positions();
    for (const std::uint32_t vertex : classes.examples()) positions_.push_back(grid.place(stored.at(vertex)));
    for (std::size_t at = 0; at < geometry.indices.size(); at += 3) {
      const auto knot = [&](std::size_t corner) { return first + classes.of_vertex[geometry.indices[at + corner]]; };
      // It would draw nothing, and pin its vertices.
      const bool is_degenerate = knot(0) == knot(1) || knot(1) == knot(2) || knot(2) == knot(0);
      if (!is_degenerate) indices_.insert(indices_.end(), {knot(0), knot(1), knot(2)});
    }
  }
  for (Knot& knot : knots_) {
    const std::size_t count = knot.vertices.size();
    if (count <= kMostChoices) continue;
    for (std::size_t i = 0; i < kMostChoices; ++i) knot.vertices[i] = knot.vertices[i * count / kMostChoices];
    knot.vertices.resize(kMostChoices);
  }
  fit_unit_cube(positions_);
}

SurfaceLevel JoinedSurface::simplified(std::size_t triangles, float error) const {
  SurfaceLevel level(primitives_.size());
  if (indices_.empty() || has_crowded_vertex(indices_, knots_.size())) return level;
  std::vector<std::uint32_t> kept(indices_.size());
  kept.resize(meshopt_simplify(kept.data(), indices_.data(), indices_.size(), &positions_[0].x, positions_.size(),
                               sizeof(Vec3), std::min(3 * triangles, indices_.size()), error, 0, nullptr));
  for (std::size_t at = 0; at < kept.size(); at += 3) append_triangle(&kept[at], level);
  return level;
}

// Of each knot's vertices, takes the one that best faces the way of the new triangle, and stays near the other corners
// in the texture. Vertices only ever move onto a neighbour on their side of a seam, so the knots are of one primitive.
void JoinedSurface::append_triangle(const std::uint32_t* knots, SurfaceLevel& level) const {
  constexpr double kTextureWeight = 16;
  const std::uint32_t primitive = knots_[knots[0]].primitive;
  const Geometry& geometry = primitives_[primitive];
  const Channel& normals = *find_channel(geometry.attributes, "NORMAL");
  const auto at = [&](int corner) { return glm::dvec3(positions_[knots[corner]]); };
  const glm::dvec3 facing = direction_of(glm::cross(at(1) - at(0), at(2) - at(0)));

  std::array<std::uint32_t, 3> best{};
  double least = HUGE_VAL;
  for (const std::uint32_t first : knots_[knots[0]].vertices) {
    std::array chosen = {first, first, first};
    double cost = -glm::dot(facing, normals.xyz(first));
    for (const int corner : {1, 2}) {
      const auto cost_of = [&](std::uint32_t vertex) {
        return kTextureWeight * texture_gap(geometry, first, vertex) - glm::dot(facing, normals.xyz(vertex));
      };
      chosen[corner] = std::ranges::min(knots_[knots[corner]].vertices, {}, cost_of);
      cost += cost_of(chosen[corner]);
    }
    if (cost >= least) continue;
    least = cost;
    best = chosen;
  }
  level[primitive].insert(level[primitive].end(), best.begin(), best.end());
}

}  // namespace kiln::baker
