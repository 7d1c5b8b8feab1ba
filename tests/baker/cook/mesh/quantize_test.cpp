#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <random>

#include "baker/cook/mesh/test_mesh.hpp"

namespace kiln::test {
namespace {

using baker::PrimitiveMode;

Floats random_floats(std::size_t count, float low, float high) {
  std::mt19937 random(count);
  Floats numbers(count);
  for (float& number : numbers) number = std::uniform_real_distribution(low, high)(random);
  return numbers;
}

double largest_gap(const std::vector<Floats>& values, const Floats& expected) {
  double gap = 0;
  auto next = expected.begin();
  for (const Floats& value : values) {
    for (const float number : value) gap = std::max<double>(gap, std::abs(number - *next++));
  }
  EXPECT_EQ(next, expected.end());
  return gap;
}

TEST(MeshQuantize, PositionsStayWithinHalfAStepOfEachAxisAndInsideTheBounds) {
  const Vec3 start(100, -3, 7);
  const Vec3 size(40, 0.5F, 0);
  Floats numbers = random_floats(3 * 500, 0, 1);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = start[int(i % 3)] + size[int(i % 3)] * numbers[i];

  const CookedMesh cooked(raw_primitive({raw_floats("POSITION", 3, numbers)}, {}, PrimitiveMode::Points),
                          {.quantize = true});

  EXPECT_EQ(cooked.primitive().streams()[0].stride, 8);
  const std::vector<Vec3> positions = read_positions(cooked.mesh(), cooked.primitive());
  const Indices indices = read_indices(cooked.primitive());
  ASSERT_EQ(indices.size(), 500);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto axis = static_cast<int>(i % 3);
    const float found = positions[indices[i / 3]][axis];
    EXPECT_NEAR(found, numbers[i], size[axis] / 65535 / 2 + std::abs(numbers[i]) * 2e-7);
    EXPECT_GE(found, cooked.mesh().bounds_min()[axis]);
    EXPECT_LE(found, cooked.mesh().bounds_max()[axis]);
  }
}

TEST(MeshQuantize, DirectionsStayWithinHalfADegree) {
  const Floats given = random_floats(3 * 500, -1, 1);
  Floats tangents;
  for (std::size_t i = 0; i < given.size(); i += 3) {
    tangents.insert(tangents.end(), {given[i], given[i + 1], given[i + 2], i % 2 == 0 ? 1.0F : -1.0F});
  }

  const CookedMesh cooked(raw_primitive({raw_floats("POSITION", 3, given), raw_floats("NORMAL", 3, given),
                                         raw_floats("TANGENT", 4, tangents)},
                                        {}, PrimitiveMode::Points),
                          {.quantize = true});

  EXPECT_EQ(cooked.primitive().streams()[1].stride, 4 + 4);
  for (const std::string_view semantic : {"NORMAL", "TANGENT"}) {
    const std::vector<Floats> found = cooked.drawn(semantic);
    for (std::size_t i = 0; i < 500; ++i) {
      const Vec3 wanted = glm::normalize(Vec3(given[3 * i], given[3 * i + 1], given[3 * i + 2]));
      EXPECT_LT(glm::distance(glm::normalize(Vec3(found[i][0], found[i][1], found[i][2])), wanted), 0.4 * 0.01745);
      EXPECT_EQ(found[i][3], semantic == "NORMAL" ? 0 : tangents[4 * i + 3]);
    }
  }
}

TEST(MeshQuantize, CoordinatesAndColoursShrinkOnlyIfTheyAreFrom0To1) {
  const Floats inside = random_floats(400, 0, 1);
  const Floats outside = random_floats(400, -0.1F, 1);
  const auto half = [](const Floats& all) { return Floats(all.begin(), all.begin() + 200); };

  const CookedMesh cooked(
      raw_primitive({raw_floats("POSITION", 3, Floats(300)), raw_floats("TEXCOORD_0", 2, half(inside)),
                     raw_floats("TEXCOORD_1", 2, half(outside)), raw_floats("COLOR_0", 4, inside),
                     raw_floats("COLOR_1", 4, outside)},
                    {}, PrimitiveMode::Points),
      {.quantize = true});

  EXPECT_EQ(cooked.primitive().streams()[1].stride, 4 + 8 + 8 + 16);
  EXPECT_LT(largest_gap(cooked.drawn("TEXCOORD_0"), half(inside)), 0.51 / 65535);
  EXPECT_LT(largest_gap(cooked.drawn("COLOR_0"), inside), 0.51 / 65535);
  EXPECT_EQ(largest_gap(cooked.drawn("TEXCOORD_1"), half(outside)), 0);
  EXPECT_EQ(largest_gap(cooked.drawn("COLOR_1"), outside), 0);
}

TEST(MeshQuantize, PrimitivesShareAGridAndWhatRoundsAlikeWelds) {
  const auto points = [](const Floats& xyz) {
    return raw_primitive({raw_floats("POSITION", 3, xyz)}, {}, PrimitiveMode::Points);
  };

  const CookedMesh cooked(
      {.primitives = {points({0.3F, 0, 0, 0.300001F, 0, 0, 0, 0, 0}), points({0.3F, 0, 0, 9, 0, 0})}},
      {.quantize = true});

  EXPECT_EQ(cooked.primitive(0).vertex_count(), 2);
  EXPECT_EQ(read_positions(cooked.mesh(), cooked.primitive(0))[0],
            read_positions(cooked.mesh(), cooked.primitive(1))[0]);
}

}  // namespace
}  // namespace kiln::test
