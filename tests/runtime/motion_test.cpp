#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "game_project.hpp"
#include "kiln/components.hpp"
#include "kiln/world.hpp"
#include "vector_targets.hpp"

namespace kiln::test {
namespace {

void run(TestScene& scene, int frames, float delta) {
  Schedule schedule = builtin_systems();
  for (int frame = 0; frame < frames; ++frame) ASSERT_TRUE(schedule.run(scene.world, delta));
}

// A quaternion and its negation are one rotation.
void expect_rotation(Quat actual, const std::array<double, 4>& expected, double tolerance) {
  const double dot = actual.x * expected[0] + actual.y * expected[1] + actual.z * expected[2] + actual.w * expected[3];
  const double sign = dot < 0 ? -1 : 1;
  EXPECT_NEAR(sign * actual.x, expected[0], tolerance);
  EXPECT_NEAR(sign * actual.y, expected[1], tolerance);
  EXPECT_NEAR(sign * actual.z, expected[2], tolerance);
  EXPECT_NEAR(sign * actual.w, expected[3], tolerance);
}

TEST(Motion, MovesInTheParentsSpaceWhateverTheEntitysOwnRotationAndScale) {
  GameProject project(R"("cart": {"components": {"Velocity": {"linear": [2, -4, 0.5]},
    "Transform": {"position": [1, 2, 3], "euler": [0, 90, 0], "scale": [2, 3, 4]}}})");
  TestScene scene = project.load();
  run(scene, 12, 0.25F);

  EXPECT_EQ(scene.get<Transform>("cart").position, Vec3(7, -10, 4.5));
  EXPECT_EQ(scene.get<Transform>("cart").scale, Vec3(2, 3, 4));
  EXPECT_EQ(scene.get<WorldTransform>("cart").position, Vec3(7, -10, 4.5));
}

TEST(Motion, TurnsByTheSameAngleInOneLargeStepAsInManySmallOnes) {
  GameProject project(R"("top": {"components": {"Velocity": {"angular": [2, -3, 6]}}})");  // 7 radians a second
  const Content content = project.bake_and_open();

  for (const auto& [frames, delta] :
       {std::pair(600, 1 / 60.F), {1, 0.2F}, {1, 0.448F}, {1, 0.45F}, {1, 10.F}, {3, -1.F}}) {
    SCOPED_TRACE(delta);
    TestScene scene(content, kScene);
    run(scene, frames, delta);
    const double half = 7.0 * frames * delta / 2;
    const double sine = std::sin(half) / 7;
    expect_rotation(scene.get<Transform>("top").rotation, {2 * sine, -3 * sine, 6 * sine, std::cos(half)}, 1e-5);
  }
}

TEST(Motion, TurnsAboutTheParentsAxes) {
  GameProject project(
      R"("top": {"components": {"Transform": {"euler": [90, 0, 0]}, "Velocity": {"angular": [0, 1, 0]}}})");
  TestScene scene = project.load();
  run(scene, 1, std::numbers::pi_v<float> / 2);

  // A quarter turn about X and then one about Y.
  expect_rotation(scene.get<Transform>("top").rotation, {0.5, 0.5, -0.5, 0.5}, 1e-6);
}

TEST(Motion, ARotationStaysUnitLength) {
  TestScene scene = GameProject(R"("top": {"components": {"Velocity": {"angular": [0.3, 1.7, -0.9]}}})").load();
  run(scene, 20000, 1 / 60.F);
  const auto [x, y, z, w] = scene.get<Transform>("top").rotation;
  EXPECT_NEAR(x * x + y * y + z * z + w * w, 1, 1e-6);
}

// Every third entity does not turn.
std::string movers(int count) {
  return crowd(count, [](int number) {
    return fmt::format(R"("Transform": {{"position": [{0}, 0.1, 0], "euler": [{0}, 33, -71]}},
      "Velocity": {{"linear": [0.7, {0}, -1], "angular": [0, {1}, {2}]}})",
                       number, number % 3 * 0.37, number % 3 * number);
  });
}

TEST(Motion, ZeroAngularVelocityLeavesTheRotationExactBesideEntitiesThatTurn) {
  GameProject project(movers(20));
  TestScene scene = project.load();
  const TestScene baked(scene.content, kScene);
  run(scene, 100, 1 / 60.F);

  for (int number = 0; number < 20; ++number) {
    const std::string id = fmt::format("e{}", number);
    const bool same = bits_of(scene.get<Transform>(id).rotation) == bits_of(baked.get<Transform>(id).rotation);
    EXPECT_EQ(same, number % 3 == 0) << id;
  }
}

TEST(Motion, EveryInstructionSetAndChunkLengthGivesTheSameBits) {
  std::map<int, std::array<std::uint32_t, 10>> first_seen;
  for (int count = 17; count > 0; --count) {
    GameProject project(movers(count));
    const Content content = project.bake_and_open();
    for_each_vector_target([&] {
      TestScene scene(content, kScene);
      run(scene, 5, 0.3F);
      for (int number = 0; number < count; ++number) {
        const auto bits = bits_of(scene.get<Transform>(fmt::format("e{}", number)));
        EXPECT_EQ(bits, first_seen.try_emplace(number, bits).first->second) << number << " of " << count;
      }
    });
  }
}

}  // namespace
}  // namespace kiln::test
