#include "kiln/transform.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <random>

namespace kiln::test {
namespace {

void expect_same_matrix(const WorldTransform& actual, const WorldTransform& expected) {
  EXPECT_LT(glm::distance(actual.x_axis, expected.x_axis), 1e-4);
  EXPECT_LT(glm::distance(actual.y_axis, expected.y_axis), 1e-4);
  EXPECT_LT(glm::distance(actual.z_axis, expected.z_axis), 1e-4);
  EXPECT_LT(glm::distance(actual.position, expected.position), 1e-4);
}

// A quaternion and its negation are one rotation.
float likeness(Quat first, Quat second) {
  return std::abs(first.x * second.x + first.y * second.y + first.z * second.z + first.w * second.w);
}

TEST(ToLocal, SplitsAMatrixIntoPositionRotationAndScale) {
  const Transform local = to_local({{0, 2, 0}, {0, 0, 3}, {4, 0, 0}, {5, 6, 7}});
  EXPECT_EQ(local.position, Vec3(5, 6, 7));
  EXPECT_EQ(local.scale, Vec3(2, 3, 4));
  EXPECT_NEAR(likeness(local.rotation, {0.5, 0.5, 0.5, 0.5}), 1, 1e-6);
}

TEST(ToLocal, TakesAwayWhatTheParentDoes) {
  const WorldTransform parent = {{0, 2, 0}, {0, 0, 2}, {2, 0, 0}, {10, 0, 0}};
  const Transform local = to_local({.position = {16, 2, 4}}, parent);
  EXPECT_EQ(local.position, Vec3(1, 2, 3));
  EXPECT_EQ(local.scale, Vec3(0.5));
  EXPECT_NEAR(likeness(local.rotation, {-0.5, -0.5, -0.5, 0.5}), 1, 1e-6);
}

TEST(ToLocal, KeepsHalfTurnsAndMirrors) {
  for (int signs = 0; signs < 8; ++signs) {
    SCOPED_TRACE(signs);
    const auto sign = [&](int axis) { return (signs >> axis) % 2 != 0 ? -1.0F : 1.0F; };
    const WorldTransform world = {{sign(0), 0, 0}, {0, 2 * sign(1), 0}, {0, 0, 3 * sign(2)}};
    expect_same_matrix(to_world(to_local(world)), world);
  }
}

TEST(ToLocal, CountsAFlatParentAsTheOrigin) {
  const WorldTransform flat = {.y_axis = {0, 0, 0}, .position = {9, 9, 9}};
  EXPECT_EQ(to_local({.position = {1, 2, 3}}, flat), (Transform{.position = {1, 2, 3}}));
}

TEST(ToLocal, GivesAFlatEntityARotationOfUnitLength) {
  for (const WorldTransform& flat :
       {WorldTransform{.y_axis = {0, 0, 0}}, WorldTransform{{0, 2, 0}, {0, 0, 0}, {3, 0, 0}},
        WorldTransform{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}}) {
    const Transform local = to_local(flat);
    EXPECT_NEAR(likeness(local.rotation, local.rotation), 1, 1e-6);
    expect_same_matrix(to_world(local), flat);
  }
}

TEST(ToLocal, UndoesToWorld) {
  std::mt19937 random(1);
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
  };
  const auto any_transform = [&] {
    const Vec4 turn = glm::normalize(Vec4{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)});
    return Transform{{between(-5, 5), between(-5, 5), between(-5, 5)},
                     {turn.x, turn.y, turn.z, turn.w},
                     {between(0.5, 2), between(0.5, 2), between(0.5, 2)}};
  };
  for (int round = 0; round < 200; ++round) {
    const WorldTransform parent = to_world(any_transform());
    const Transform local = any_transform();
    const Transform found = to_local(to_world(local, parent), parent);
    ASSERT_LT(glm::distance(found.position, local.position), 1e-4) << round;
    ASSERT_LT(glm::distance(found.scale, local.scale), 1e-4) << round;
    ASSERT_NEAR(likeness(found.rotation, local.rotation), 1, 1e-5) << round;
  }
}

}  // namespace
}  // namespace kiln::test
