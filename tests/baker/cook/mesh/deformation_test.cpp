// Joint weights and morph targets.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "baker/cook/mesh/test_mesh.hpp"

namespace kiln::test {
namespace {

using baker::PrimitiveMode;
using testing::ElementsAre;
using testing::IsEmpty;

template <class T>
std::vector<T> vector_of(std::span<const T> span) {
  return {span.begin(), span.end()};
}

struct WeightSet {
  std::vector<std::uint16_t> joints;
  Floats weights;
};

// Point i is at (i, 0, 0).
baker::RawPrimitive weighted_points(const std::vector<WeightSet>& sets) {
  Floats positions;
  for (std::size_t i = 0; i < sets[0].weights.size() / 4; ++i) {
    positions.insert(positions.end(), {static_cast<float>(i), 0, 0});
  }
  std::vector attributes = {raw_floats("POSITION", 3, positions)};
  for (std::size_t i = 0; i < sets.size(); ++i) {
    attributes.push_back(raw_attribute("JOINTS_" + std::to_string(i), {AttributeType::UInt16, 4}, sets[i].joints));
    attributes.push_back(raw_floats("WEIGHTS_" + std::to_string(i), 4, sets[i].weights));
  }
  return raw_primitive(attributes, {}, PrimitiveMode::Points);
}

TEST(MeshWeights, AreMergedNormalisedAndSortedIntoAsFewSetsAsWillDo) {
  const CookedMesh cooked(weighted_points({{{7, 300, 5, 9}, {1, 0, 2, -1}}, {{7, 3, 8, 7}, {3, 1, 0, 1}}}));

  EXPECT_THAT(cooked.drawn("JOINTS_0"), ElementsAre(Floats{7, 5, 3, 0}));
  EXPECT_THAT(cooked.drawn("WEIGHTS_0"), ElementsAre(Floats{0.625F, 0.25F, 0.125F, 0}));
  EXPECT_THAT(cooked.drawn("JOINTS_1"), IsEmpty());
  EXPECT_EQ(attribute_of(cooked.primitive(), "JOINTS_0").type(), AttributeType::UInt8);
}

TEST(MeshWeights, AnyNumberAreKept) {
  const CookedMesh cooked(
      weighted_points({{{1, 2, 3, 4}, {1, 1, 1, 1}}, {{5, 6, 7, 8}, {1, 1, 1, 1}}, {{256, 0, 0, 0}, {8, 0, 0, 0}}}));

  EXPECT_THAT(cooked.drawn("JOINTS_0"), ElementsAre(Floats{256, 1, 2, 3}));
  EXPECT_THAT(cooked.drawn("JOINTS_2"), ElementsAre(Floats{8, 0, 0, 0}));
  EXPECT_THAT(cooked.drawn("WEIGHTS_2"), ElementsAre(Floats{0.0625F, 0, 0, 0}));
}

TEST(MeshWeights, VerticesWithoutAnyFollowAJointAndJointsBoundWhatTheyMove) {
  const baker::RawMesh mesh{
      .primitives = {weighted_points({{{4, 2, 0, 0, 4, 9, 6, 0, 9, 0, 0, 0}, {0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0}}}),
                     raw_primitive({raw_floats("POSITION", 3, {0, 5, 0})}, {}, PrimitiveMode::Points)}};

  const CookedMesh cooked(mesh, {.scale = 2});

  EXPECT_EQ(cooked.drawn("WEIGHTS_0")[0], (Floats{1, 0, 0, 0}));
  EXPECT_THAT(cooked.drawn("WEIGHTS_0", 1), ElementsAre(Floats{1, 0, 0, 0}));
  EXPECT_THAT(vector_of(cooked.mesh().joint_bounds()),
              ElementsAre(JointBox{0, {0, 10, 0}, {0, 10, 0}}, JointBox{4, {0, 0, 0}, {2, 0, 0}},
                          JointBox{9, {2, 0, 0}, {4, 0, 0}}));
}

TEST(MeshWeights, QuantisedOnesSumExactlyAndStayWithinAStep) {
  WeightSet set;
  for (int i = 1; i <= 200; ++i) {
    set.joints.insert(set.joints.end(), {1, 2, 3, 4});
    set.weights.insert(set.weights.end(), {static_cast<float>(i), 1, 1, 1e-9F});
  }

  const CookedMesh cooked(weighted_points({set}), {.quantize = true});

  EXPECT_EQ(attribute_of(cooked.primitive(), "WEIGHTS_0").type(), AttributeType::UInt16);
  EXPECT_EQ(cooked.mesh().joint_bounds().size(), 3);
  double given = 0;
  for (const Floats& weights : cooked.drawn("WEIGHTS_0")) {
    ++given;
    const auto add_steps = [](long sum, float weight) { return sum + std::lround(weight * 65535); };
    EXPECT_EQ(std::accumulate(weights.begin(), weights.end(), 0L, add_steps), 65535);
    EXPECT_TRUE(std::ranges::is_sorted(weights, std::greater()));
    EXPECT_NEAR(weights[0], given / (given + 2), 1.01 / 65535);
  }
}

TEST(MeshMorphs, OffsetsFollowTheirVerticesAndOnlyThoseOfPositionsScale) {
  baker::RawPrimitive raw =
      raw_primitive({raw_floats("POSITION", 3, {0, 0, 0, 1, 0, 0, 2, 0, 0}), raw_floats("COLOR_0", 3, Floats(9, 0.5F))},
                    {2, 0}, PrimitiveMode::Lines);
  raw.morph_targets = {
      {raw_floats("POSITION", 3, {1, 2, 3, 9, 9, 9, 4, -5, 6})},
      {raw_floats("COLOR_0", 3, {0.25F, 0, 0, 0, 0, 0, 0, 0.5F, 0}), raw_floats("POSITION", 3, Floats(9))},
      {raw_attribute<std::int8_t>("POSITION", {AttributeType::Int8, 3, 1, true},
                                  {127, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})}};

  const CookedMesh cooked({.primitives = {raw}, .morph_names = {"a", "", "c"}, .morph_weights = {0, 0.5F, 1}},
                          {.scale = 2, .quantize = true});

  EXPECT_THAT(cooked.drawn_offsets("POSITION", 0), ElementsAre(Floats{8, -10, 12}, Floats{2, 4, 6}));
  EXPECT_THAT(cooked.drawn_offsets("POSITION", 1), IsEmpty());
  EXPECT_THAT(cooked.drawn_offsets("POSITION", 2), ElementsAre(Floats{0, 0, 0}, Floats{2, 0, 0}));
  EXPECT_THAT(cooked.drawn_offsets("COLOR_0", 1), ElementsAre(Floats{0, 0.5F, 0, 0}, Floats{0.25F, 0, 0, 0}));
  EXPECT_THAT(vector_of(cooked.mesh().morph_bounds()),
              ElementsAre(Box{{0, -10, 0}, {8, 4, 12}}, Box{}, Box{{}, {2, 0, 0}}));
  EXPECT_THAT(vector_of(cooked.mesh().morph_weights()), ElementsAre(0, 0.5F, 1));
  EXPECT_EQ(cooked.mesh().morph_names()[2], "c");
}

}  // namespace
}  // namespace kiln::test
