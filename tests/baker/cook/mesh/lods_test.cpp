#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>

#include "baker/cook/mesh/test_mesh.hpp"

namespace kiln::test {
namespace {

float hills(float x, float y) {
  return 0.1F * std::sin(5 * x) * std::cos(4 * y);
}

// By solving for the foot of the perpendicular, and else by trying each edge. On plain numbers, for debug builds.
double distance_between(const glm::dvec3& point, const Corners& triangle) {
  using Point = const glm::dvec3&;
  const auto dot = [](Point a, Point from_a, Point b, Point from_b) {
    return (a.x - from_a.x) * (b.x - from_b.x) + (a.y - from_a.y) * (b.y - from_b.y) +
           (a.z - from_a.z) * (b.z - from_b.z);
  };
  const auto& [a, b, c] = triangle;
  const double bb = dot(b, a, b, a);
  const double bc = dot(b, a, c, a);
  const double cc = dot(c, a, c, a);
  const double pb = dot(point, a, b, a);
  const double pc = dot(point, a, c, a);
  const double s = (pb * cc - pc * bc) / (bb * cc - bc * bc);
  const double t = (pc * bb - pb * bc) / (bb * cc - bc * bc);
  if (s >= 0 && t >= 0 && s + t <= 1) return glm::distance(point, a + s * (b - a) + t * (c - a));
  const auto squared_to_edge = [&](Point from, Point to) {
    const double length = dot(to, from, to, from);
    const double along = dot(point, from, to, from);
    if (along <= 0) return dot(point, from, point, from);
    return along >= length ? dot(point, to, point, to) : dot(point, from, point, from) - along * along / length;
  };
  return std::sqrt(std::max(0.0, std::min({squared_to_edge(a, b), squared_to_edge(b, c), squared_to_edge(c, a)})));
}

// The farthest that points on a lattice over each triangle of one surface are from the other.
double sampled_distance(const std::vector<Corners>& from, const std::vector<Corners>& to, int steps) {
  double farthest = 0;
  std::size_t near = 0;
  for (const auto& [a, b, c] : from) {
    for (int i = 0; i <= steps; ++i) {
      for (int j = 0; i + j <= steps; ++j) {
        const glm::dvec3 point = a + ((b - a) * double(i) + (c - a) * double(j)) / double(steps);
        double least = distance_between(point, to[near]);
        for (std::size_t k = 0; k < to.size() && least > farthest; ++k) {
          const double distance = distance_between(point, to[k]);
          if (distance < least) std::tie(least, near) = std::pair(distance, k);
        }
        farthest = std::max(farthest, least);
      }
    }
  }
  return farthest;
}

// Each level is smaller, and its error covers its distance from `full` without being far more.
void expect_honest_levels(const CookedMesh& cooked, const std::vector<Corners>& full, std::size_t levels) {
  const std::span<const float> errors = cooked.mesh().lod_errors();
  ASSERT_EQ(errors.size(), 1 + levels);
  EXPECT_EQ(errors[0], 0);
  EXPECT_TRUE(std::ranges::is_sorted(errors));
  const double size = glm::length(glm::dvec3(cooked.mesh().bounds_max() - cooked.mesh().bounds_min()));
  double farthest = 0;
  for (std::size_t level = 1; level <= levels; ++level) {
    SCOPED_TRACE(level);
    const std::vector<Corners> coarse = cooked.triangles(level);
    EXPECT_LE(4 * coarse.size(), 3 * cooked.triangles(level - 1).size());
    farthest = std::max({farthest, sampled_distance(full, coarse, 3), sampled_distance(coarse, full, 6)});
    EXPECT_GE(errors[level], farthest);
    EXPECT_LE(errors[level], 1.3 * farthest + 0.003 * size);
  }
}

TEST(MeshLods, EachHalvesASmoothSurfaceAndStatesItsDistanceAtAnyScale) {
  for (const float scale : {1.0F, 1e30F, 1e-30F}) {
    const baker::RawPrimitive raw = raw_sheet(10, hills);
    const CookedMesh cooked(raw, {.scale = scale, .lods = 3});

    expect_honest_levels(cooked, CookedMesh(raw, {.scale = scale}).triangles(), 3);
    EXPECT_LE(cooked.triangles(2).size(), 200 / 4);
    EXPECT_EQ(cooked.primitive().vertex_count(), 11 * 11);
  }
}

TEST(MeshLods, FlatShadingDoesNotStopThemAndNormalsStillFaceOutwards) {
  baker::RawPrimitive raw = raw_sheet(10, hills, false);
  const CookedMesh cooked(raw, {.lods = 2, .quantize = true});

  expect_honest_levels(cooked, cooked.triangles(), 2);
  const Floats normals = read_attribute(cooked.primitive(), attribute_of(cooked.primitive(), "NORMAL"));
  const Indices indices = read_indices(cooked.primitive(), 2);
  const std::vector<Corners> triangles = cooked.triangles(2);
  double agreement = 0;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const auto& [a, b, c] = triangles[i / 3];
    const float* normal = &normals[4 * indices[i]];
    agreement += glm::dot(glm::normalize(glm::cross(b - a, c - a)), glm::dvec3(normal[0], normal[1], normal[2]));
  }
  EXPECT_GT(agreement / static_cast<double>(indices.size()), 0.99);
}

TEST(MeshLods, PrimitivesDoNotCrackApartAndLinesStayWhole) {
  const baker::RawPrimitive sheet = raw_sheet(12, hills);
  baker::RawMesh mesh{.primitives = std::vector(3, raw_primitive(sheet.attributes))};
  for (std::size_t i = 0; i < sheet.indices.size(); ++i) {
    const std::size_t row = i / 6 / 12;
    const std::size_t column = i / 6 % 12;
    mesh.primitives[row < 5 ? 0 : column < 7 ? 1 : 2].indices.push_back(sheet.indices[i]);
  }
  mesh.primitives.push_back(raw_primitive(sheet.attributes, {0, 1, 2, 3}, baker::PrimitiveMode::LineStrip));

  const CookedMesh cooked(mesh, {.lods = 2});

  expect_honest_levels(cooked, cooked.triangles(), 2);
  EXPECT_EQ(read_indices(cooked.primitive(3), 2), (Indices{0, 1, 1, 2, 2, 3}));
  std::map<std::array<double, 4>, int> edges;
  for (const Corners& corners : cooked.triangles(2)) {
    for (std::size_t i = 0; i < 3; ++i)
      ++edges[{corners[i].x, corners[i].y, corners[(i + 1) % 3].x, corners[(i + 1) % 3].y}];
  }
  const auto is_on_rim = [](double x, double y) { return x == 0 || x == 1 || y == 0 || y == 1; };
  for (const auto& [edge, count] : edges) {
    const auto [x0, y0, x1, y1] = edge;
    EXPECT_TRUE(edges.contains({x1, y1, x0, y0}) || (is_on_rim(x0, y0) && is_on_rim(x1, y1))) << x0 << ", " << y0;
  }
}

TEST(MeshLods, ErrorsCoverWhatAMorphTargetRaisesFromAFlatSheet) {
  baker::RawPrimitive raw = raw_sheet(8, [](float, float) { return 0.0F; });
  EXPECT_LT(CookedMesh(raw, {.lods = 8}).mesh().lod_errors().back(), 0.01);

  Floats offsets(3 * 9 * 9);
  offsets[3 * (4 * 9 + 4) + 2] = 2;  // the middle
  raw.morph_targets = {{raw_floats("POSITION", 3, offsets)}};
  const CookedMesh cooked(raw, {.lods = 8});

  ASSERT_EQ(cooked.triangles(cooked.mesh().lod_errors().size() - 1).size(), 2);
  EXPECT_GE(cooked.mesh().lod_errors().back(), 2);
}

TEST(MeshLods, WhatCannotBeSimplifiedHasNone) {
  const baker::RawAttribute corners = raw_floats("POSITION", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1});
  for (const Indices& indices : {Indices{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3}, Indices{0, 1, 2}, Indices{0, 0, 0}}) {
    EXPECT_EQ(CookedMesh(raw_primitive({corners}, indices), {.lods = 3}).mesh().lod_errors().size(), 1);
  }
}

TEST(MeshLods, LowPolyKitsGetUsefulLevels) {
  for (const char* path : {"kits/kaykit-dungeon/barrel_large.gltf.glb", "kits/kaykit-city/bench.gltf"}) {
    SCOPED_TRACE(path);
    const auto meshes = corpus_meshes(path);
    if (!meshes) GTEST_SKIP() << "KILN_CORPUS does not name the corpus";

    const CookedMesh cooked(meshes->at(0), {.lods = 2});

    expect_honest_levels(cooked, cooked.triangles(), 2);
    EXPECT_LT(cooked.mesh().lod_errors()[2],
              0.15 * glm::distance(cooked.mesh().bounds_min(), cooked.mesh().bounds_max()));
  }
}

}  // namespace
}  // namespace kiln::test
