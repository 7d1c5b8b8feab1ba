#include "cook/mesh/lods.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <optional>

#include "cook/mesh/joined_surface.hpp"
#include "cook/mesh/mesh_bounds.hpp"
#include "cook/mesh/surface_distance.hpp"
#include "cook/mesh/vertex_order.hpp"

namespace kiln::baker {
namespace {

// As fractions of the mesh's size. A level halves the triangles, or gets as far as the first of these that is of use.
constexpr float kErrorLimits[] = {0.02F, 0.04F, 0.08F, 0.16F};

std::size_t triangles_in(const SurfaceLevel& level) {
  std::size_t corners = 0;
  for (const std::vector<std::uint32_t>& indices : level) corners += indices.size();
  return corners / 3;
}

// Each is made from the full surface, so that errors do not add up.
std::vector<SurfaceLevel> simplify_levels(std::span<const Geometry> primitives, const PositionGrid& grid,
                                          std::uint32_t most) {
  const JoinedSurface textured(primitives, grid, IgnoredSeams::Shading);
  std::optional<JoinedSurface> bare;
  std::vector<SurfaceLevel> levels;
  std::size_t previous = textured.triangle_count();
  const auto is_of_use = [&](const SurfaceLevel& level) {
    return triangles_in(level) > 0 && 4 * triangles_in(level) <= 3 * previous;
  };
  for (const float* limit = kErrorLimits; limit != std::end(kErrorLimits) && levels.size() < most;) {
    SurfaceLevel level = textured.simplified(previous / 2, *limit);
    if (!is_of_use(level)) {
      if (!bare) bare.emplace(primitives, grid, IgnoredSeams::ShadingAndTexture);
      level = bare->simplified(previous / 2, *limit);
    }
    if (!is_of_use(level)) {
      ++limit;
      continue;
    }
    previous = triangles_in(level);
    levels.push_back(std::move(level));
  }
  return levels;
}

// The vertices of each primitive, in the mesh's units.
using Pose = std::vector<std::vector<glm::dvec3>>;

Pose pose_of(std::span<const Geometry> primitives, const PositionGrid& grid, std::optional<std::size_t> target) {
  Pose pose;
  for (const Geometry& geometry : primitives) {
    const Channel& stored = geometry.positions();
    const Channel* offsets = target ? find_channel(geometry.targets[*target], "POSITION") : nullptr;
    std::vector<glm::dvec3>& vertices = pose.emplace_back(geometry.vertex_count);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      vertices[i] = glm::dvec3(grid.place(stored.at(i))) + (offsets != nullptr ? offsets->xyz(i) : glm::dvec3(0));
    }
  }
  return pose;
}

// Triangles with two corners in one place draw nothing. If all are so, they are kept, as a tree needs some.
TriangleTree tree_of(const Pose& pose, const SurfaceLevel& level) {
  std::vector<Triangle> triangles;
  for (std::size_t primitive = 0; primitive < level.size(); ++primitive) {
    const std::vector<std::uint32_t>& indices = level[primitive];
    const std::vector<glm::dvec3>& vertices = pose[primitive];
    for (std::size_t at = 0; at < indices.size(); at += 3) {
      triangles.push_back({vertices[indices[at]], vertices[indices[at + 1]], vertices[indices[at + 2]]});
    }
  }
  const auto is_collapsed = [](const Triangle& t) { return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]; };
  if (!std::ranges::all_of(triangles, is_collapsed)) std::erase_if(triangles, is_collapsed);
  return TriangleTree(std::move(triangles));
}

// meshoptimizer's own figure is a mean of distances to planes, which the true distance often exceeds.
std::vector<double> measure_levels(std::span<const Geometry> primitives, const PositionGrid& grid,
                                   const std::vector<SurfaceLevel>& levels) {
  SurfaceLevel full(primitives.size());
  for (std::size_t i = 0; i < full.size(); ++i) {
    if (primitives[i].topology == Topology::Triangles) full[i] = primitives[i].indices;
  }
  const Box rest = vertex_bounds(primitives, grid);
  const auto measure = [&](std::optional<std::size_t> target, const Box& offsets, std::vector<double> errors) {
    const Pose pose = pose_of(primitives, grid, target);
    const TriangleTree surface = tree_of(pose, full);
    // A small part of a typical edge, which keeps the work in proportion to the triangles.
    const double size = glm::distance(glm::dvec3(rest.min + offsets.min), glm::dvec3(rest.max + offsets.max));
    const double slack = size / (32 * std::sqrt(static_cast<double>(surface.triangles().size())));
    for (std::size_t i = 1; i < errors.size(); ++i) {
      errors[i] = surface_distance(surface, tree_of(pose, levels[i - 1]), std::max(errors[i - 1], errors[i]), slack);
    }
    return errors;
  };
  std::vector<double> errors = measure(std::nullopt, {}, std::vector<double>(1 + levels.size()));
  const std::vector<Box> morphs = morph_bounds(primitives, primitives[0].targets.size());
  std::vector<std::vector<double>> morphed(morphs.size());
  tbb::parallel_for(std::size_t{0}, morphs.size(), [&](std::size_t target) {
    if (morphs[target] != Box{}) morphed[target] = measure(target, morphs[target], errors);
  });
  for (const std::vector<double>& own : morphed) {
    for (std::size_t i = 0; i < own.size(); ++i) errors[i] = std::max(errors[i], own[i]);
  }
  return errors;
}

}  // namespace

std::vector<float> add_lods(std::span<Geometry> primitives, const PositionGrid& grid, std::uint32_t most) {
  if (most == 0) return {0};
  std::vector<SurfaceLevel> levels = simplify_levels(primitives, grid, most);
  if (levels.empty()) return {0};

  std::vector<float> errors;
  for (const double error : measure_levels(primitives, grid, levels)) {
    errors.push_back(static_cast<float>(std::min<double>(error, std::numeric_limits<float>::max())));
  }
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    if (primitives[i].topology != Topology::Triangles) continue;
    for (SurfaceLevel& level : levels) {
      order_for_vertex_cache(level[i], primitives[i].vertex_count);
      primitives[i].coarser_indices.push_back(std::move(level[i]));
    }
  }
  return errors;
}

}  // namespace kiln::baker
