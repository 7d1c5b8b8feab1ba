#include "cook/mesh/triangle_tree.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

namespace kiln::baker {
namespace {

double squared(const glm::dvec3& vector) {
  return glm::dot(vector, vector);
}

double squared_to_segment(const glm::dvec3& from_start, const glm::dvec3& segment) {
  const double along = glm::dot(from_start, segment);
  if (along <= 0) return squared(from_start);
  return squared(from_start - segment * std::min(along / squared(segment), 1.0));
}

}  // namespace

double squared_distance(const glm::dvec3& point, const Triangle& triangle) {
  const glm::dvec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  double to_edges = HUGE_VAL;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const glm::dvec3 edge = triangle[(corner + 1) % 3] - triangle[corner];
    const glm::dvec3 offset = point - triangle[corner];
    if (glm::dot(glm::cross(edge, offset), normal) <= 0)
      to_edges = std::min(to_edges, squared_to_segment(offset, edge));
  }
  if (to_edges != HUGE_VAL) return to_edges;
  const double height = glm::dot(point - triangle[0], normal);
  return height * (height / squared(normal));
}

TriangleTree::TriangleTree(std::vector<Triangle> triangles)
    : triangles_(std::move(triangles)), nodes_(2 * triangles_.size() - 1) {
  std::vector<glm::dvec3> centres;
  centres.reserve(triangles_.size());
  for (const Triangle& triangle : triangles_) centres.push_back(triangle[0] + triangle[1] + triangle[2]);
  std::vector<std::uint32_t> order(triangles_.size());
  std::iota(order.begin(), order.end(), 0);
  build(0, order, centres);

  std::vector<Triangle> ordered;
  ordered.reserve(order.size());
  for (const std::uint32_t index : order) ordered.push_back(triangles_[index]);
  triangles_ = std::move(ordered);
}

// Halving bounds the depth. A total order and leaves of one make the tree the same with any standard library.
void TriangleTree::build(std::size_t node, std::span<std::uint32_t> members, const std::vector<glm::dvec3>& centres) {
  if (members.size() == 1) {
    const auto& [a, b, c] = triangles_[members[0]];
    nodes_[node] = {glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)};
    return;
  }
  Node spread{centres[members[0]], centres[members[0]]};
  for (const std::uint32_t member : members) {
    spread = {glm::min(spread.low, centres[member]), glm::max(spread.high, centres[member])};
  }
  const glm::dvec3 size = spread.high - spread.low;
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const std::size_t half = members.size() / 2;
  std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](std::uint32_t member) { return std::pair(centres[member][axis], member); });
  const std::size_t second = node + 2 * half;
  build(node + 1, members.first(half), centres);
  build(second, members.subspan(half), centres);
  nodes_[node] = {glm::min(nodes_[node + 1].low, nodes_[second].low),
                  glm::max(nodes_[node + 1].high, nodes_[second].high)};
}

double TriangleTree::distance(const glm::dvec3& point, double enough, Cursor& cursor) const {
  struct Branch {
    double nearest;
    std::uint32_t node;
    std::uint32_t first;
    std::uint32_t count;
  };
  const auto branch = [&](std::uint32_t node, std::uint32_t first, std::uint32_t count) {
    return Branch{squared(point - glm::clamp(point, nodes_[node].low, nodes_[node].high)), node, first, count};
  };
  double best = squared_distance(point, triangles_[cursor.triangle]);
  Branch stack[64];
  stack[0] = {0, 0, 0, static_cast<std::uint32_t>(triangles_.size())};
  for (std::size_t depth = 1; depth > 0 && best > enough * enough; ++cursor.steps) {
    const Branch top = stack[--depth];
    if (top.nearest >= best) continue;
    if (top.count == 1) {
      const double found = squared_distance(point, triangles_[top.first]);
      if (found < best) cursor.triangle = top.first;
      best = std::min(best, found);
      continue;
    }
    const std::uint32_t half = top.count / 2;
    const Branch first = branch(top.node + 1, top.first, half);
    const Branch second = branch(top.node + 2 * half, top.first + half, top.count - half);
    stack[depth++] = first.nearest <= second.nearest ? second : first;
    stack[depth++] = first.nearest <= second.nearest ? first : second;
  }
  return std::sqrt(best);
}

}  // namespace kiln::baker
