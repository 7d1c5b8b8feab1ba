// Which shapes are drawn, from which vertices, in what order.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <random>

#include "baker/cook/mesh/test_mesh.hpp"

namespace kiln::test {
namespace {

using baker::PrimitiveMode;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

// Vertex i is at (i, i * i, 0).
baker::RawAttribute numbered_positions(std::size_t count) {
  Floats positions;
  for (std::size_t i = 0; i < count; ++i) {
    positions.insert(positions.end(), {static_cast<float>(i), static_cast<float>(i * i), 0});
  }
  return raw_floats("POSITION", 3, positions);
}

// By the numbers of numbered_positions(). A triangle is turned to start at its least corner.
std::vector<Indices> shapes_of(const CookedMesh& cooked) {
  const std::size_t size = corners_per_shape(cooked.primitive().topology());
  std::vector<Indices> shapes;
  for (const Floats& position : cooked.drawn("POSITION")) {
    if (shapes.empty() || shapes.back().size() == size) shapes.emplace_back();
    Indices& shape = shapes.back();
    shape.push_back(static_cast<std::uint32_t>(position[0]));
    if (shape.size() == 3) std::ranges::rotate(shape, std::ranges::min_element(shape));
  }
  return shapes;
}

std::vector<Indices> shapes_of(PrimitiveMode mode, const Indices& indices = {}) {
  return shapes_of(CookedMesh(raw_primitive({numbered_positions(5)}, indices, mode)));
}

TEST(MeshShapes, StripsFansAndLoopsBecomeListsThatWindAsBefore) {
  EXPECT_THAT(shapes_of(PrimitiveMode::TriangleStrip),
              UnorderedElementsAre(Indices{0, 1, 2}, Indices{1, 3, 2}, Indices{2, 3, 4}));
  EXPECT_THAT(shapes_of(PrimitiveMode::TriangleFan),
              UnorderedElementsAre(Indices{0, 1, 2}, Indices{0, 2, 3}, Indices{0, 3, 4}));
  EXPECT_THAT(shapes_of(PrimitiveMode::LineStrip, {4, 2, 3}), ElementsAre(Indices{4, 2}, Indices{2, 3}));
  EXPECT_THAT(shapes_of(PrimitiveMode::LineLoop, {4, 2, 3}), ElementsAre(Indices{4, 2}, Indices{2, 3}, Indices{3, 4}));
}

TEST(MeshShapes, DegenerateTrianglesAndRepeatedPointsStayAndPartsOfShapesGo) {
  EXPECT_THAT(shapes_of(PrimitiveMode::Triangles, {1, 1, 1, 0, 1, 2, 0, 3, 3, 4}),
              UnorderedElementsAre(Indices{1, 1, 1}, Indices{0, 1, 2}, Indices{0, 3, 3}));
  EXPECT_THAT(shapes_of(PrimitiveMode::Lines), ElementsAre(Indices{0, 1}, Indices{2, 3}));
  EXPECT_THAT(shapes_of(PrimitiveMode::Points, {3, 1, 3}), ElementsAre(Indices{3}, Indices{1}, Indices{3}));
}

TEST(MeshShapes, UnusedVerticesAreLeftOutOfTheBlobAndItsScaledBounds) {
  for (const std::size_t count : {5, 200}) {
    const CookedMesh cooked(raw_primitive({numbered_positions(count)}, {3, 1, 4}, PrimitiveMode::Lines), {.scale = 2});

    EXPECT_THAT(read_positions(cooked.mesh(), cooked.primitive()), ElementsAre(Vec3(6, 18, 0), Vec3(2, 2, 0)));
    EXPECT_EQ(cooked.mesh().bounds_min(), Vec3(2, 2, 0));
    EXPECT_EQ(cooked.mesh().bounds_max(), Vec3(6, 18, 0));
  }
}

TEST(MeshShapes, VerticesWeldOnlyIfAttributesAndMorphOffsetsAllAgree) {
  baker::RawPrimitive raw = raw_primitive({raw_floats("POSITION", 3, {0, 1, 2, -0.0F, 1, 2, 0, 1, 2, 0, 1, 2}),
                                           raw_floats("TEXCOORD_0", 2, {0, 0, 0, 0, 0, 1, 0, 0})},
                                          {}, PrimitiveMode::Points);
  raw.morph_targets = {{raw_floats("POSITION", 3, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1})}};

  EXPECT_THAT(read_indices(CookedMesh(raw).primitive()), ElementsAre(0, 0, 1, 2));
}

double misses_per_triangle(const Indices& indices) {
  std::deque<std::uint32_t> cache(16, ~0U);
  double misses = 0;
  for (const std::uint32_t index : indices) {
    if (std::ranges::find(cache, index) != cache.end()) continue;
    cache.pop_front();
    cache.push_back(index);
    ++misses;
  }
  return 3 * misses / static_cast<double>(indices.size());
}

TEST(MeshShapes, ShuffledTrianglesAreOrderedForTheCacheAndVerticesByFirstUse) {
  baker::RawPrimitive raw = raw_sheet(24, [](float, float) { return 0.0F; });
  std::mt19937 random(1);
  for (std::size_t i = 3; i < raw.indices.size(); i += 3) {
    std::swap_ranges(&raw.indices[i], &raw.indices[i] + 3, &raw.indices[random() % (i / 3) * 3]);
  }
  ASSERT_GT(misses_per_triangle(raw.indices), 2.5);

  const Indices indices = read_indices(CookedMesh(raw).primitive());

  EXPECT_LT(misses_per_triangle(indices), 0.75);
  std::uint32_t seen = 0;
  for (const std::uint32_t index : indices) {
    ASSERT_LE(index, seen);
    if (index == seen) ++seen;
  }
  EXPECT_EQ(seen, 25 * 25);
}

// Work that grew with the square of these sizes would take minutes.
TEST(MeshShapes, ThousandsOfPrimitivesMayShareOneLargeAccessor) {
  const baker::RawAttribute shared = raw_floats("POSITION", 3, Floats(3 * 4'000'000));
  baker::RawMesh mesh;
  for (std::uint32_t i = 0; i < 3000; ++i) mesh.primitives.push_back(raw_primitive({shared}, {i, 3'000'000, 1000 * i}));

  const CookedMesh cooked(mesh, {.scale = 2, .lods = 1});

  EXPECT_EQ(cooked.triangles().size(), 3000);
  EXPECT_LT(cooked.bytes().size(), 3000 * 500);
}

TEST(MeshShapes, AHugeFanIsOrderedButNotSimplified) {
  const CookedMesh cooked(raw_primitive({numbered_positions(20'000)}, {}, PrimitiveMode::TriangleFan), {.lods = 3});

  EXPECT_EQ(cooked.mesh().lod_errors().size(), 1);
  const Indices indices = read_indices(cooked.primitive());
  EXPECT_EQ(indices.size(), 3 * 19'998);
  EXPECT_LT(misses_per_triangle(indices), 1.2);
}

TEST(MeshShapes, WhatWouldNotFitIsRefused) {
  const baker::RawPrimitive points = raw_primitive({numbered_positions(100'000)}, {}, PrimitiveMode::Points);

  EXPECT_THAT(baker::cook_mesh({.primitives = std::vector(5000, points)}, {}).error().message, HasSubstr("1 GiB"));
  EXPECT_THAT(baker::cook_mesh({.primitives = {points}}, {.scale = 1e30F}).error().message, HasSubstr("too large"));
}

}  // namespace
}  // namespace kiln::test
