#include <fmt/core.h>

#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <random>

#include "kiln/transform.hpp"
#include "runtime/vector_targets.hpp"
#include "stage.hpp"

namespace kiln::test {
namespace {

constexpr LocalBounds kUnitBox{{-1, -1, -1}, {1, 1, 1}};
constexpr Camera kSquareView{.yfov = std::numbers::pi_v<float> / 2, .aspect_ratio = 1, .znear = 2, .zfar = 50};

bool is_seen_at(Stage& stage, Vec3 position) {
  const Entity box = stage.world.create(Transform{position}, kUnitBox, MeshInstance{}, InView{});
  stage.run(0);
  return stage.world.enabled<InView>(box);
}

TEST(Culling, ABoxIsSeenUntilItHasLeftAnyOfTheSixPlanes) {
  Stage stage({});
  stage.world.create(Transform{}, kSquareView, Viewport{});
  // The box's far face is at a depth of 11, where the view reaches 11 m to each side.
  const std::pair<Vec3, Vec3> edges[] = {{{12, 0, -10}, {1, 0, 0}}, {{-12, 0, -10}, {-1, 0, 0}},
                                         {{0, 12, -10}, {0, 1, 0}}, {{0, -12, -10}, {0, -1, 0}},
                                         {{0, 0, -1}, {0, 0, 1}},   {{0, 0, -51}, {0, 0, -1}}};
  for (const auto& [edge, outwards] : edges) {
    EXPECT_TRUE(is_seen_at(stage, edge - outwards * 0.001F));
    EXPECT_FALSE(is_seen_at(stage, edge + outwards * 0.001F));
  }
}

TEST(Culling, ACameraWithoutLimitsTakesTheViewportsShapeAndSeesAnyDistance) {
  Stage stage({});
  stage.world.create(Transform{}, Camera{.yfov = kSquareView.yfov}, Viewport{300, 100});
  EXPECT_TRUE(is_seen_at(stage, {33.9F, 0, -10}));
  EXPECT_FALSE(is_seen_at(stage, {34.1F, 0, -10}));
  EXPECT_TRUE(is_seen_at(stage, {0, 0, -1e9F}));
}

// Whether some plane of the clip volume has all eight corners outside it, after `slack` is added to the volume.
bool corners_are_clipped(const glm::dmat4& clip_from_box, const LocalBounds& box, double slack) {
  int outside_all = 63;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::bvec3 side((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
    const glm::dvec4 at = clip_from_box * glm::dvec4(glm::mix(box.min, box.max, side), 1);
    for (int plane = 0; plane < 6; ++plane) {
      if ((plane < 3 ? at[plane] : -at[plane - 3]) <= at.w + slack) outside_all &= ~(1 << plane);
    }
  }
  return outside_all != 0;
}

TEST(Culling, SeveralCamerasSeeWhatTheirProjectionMatricesDo) {
  const Quat turn{0.36F, 0.48F, 0, 0.8F};
  const glm::dmat4 view = glm::inverse(reference_worlds({{"", -1, {3, 1, 2}, {turn.x, turn.y, turn.z, turn.w}}})[0]);
  const glm::dmat4 perspective = glm::perspective(1.0, 1.5, 1.0, 25.0) * view;
  const glm::dmat4 orthographic = glm::ortho(-10.0, 10.0, -5.0, 5.0, 0.0, 15.0);
  Stage stage({});
  stage.world.create(Transform{{3, 1, 2}, turn, {2, 3, 4}},
                     Camera{.yfov = 1, .aspect_ratio = 1.5F, .znear = 1, .zfar = 25}, Viewport{});
  stage.world.create(Transform{}, Camera{.projection = Projection::Orthographic, .ymag = 5, .znear = 0, .zfar = 15},
                     Viewport{200, 100});
  stage.world.create(Transform{{0, 0, 100}}, Camera{});

  std::minstd_rand dice;
  const auto point = [&](float reach) {
    return (Vec3{dice() % 2001, dice() % 2001, dice() % 2001} / 1000.F - 1.F) * reach;
  };
  std::vector<Entity> boxes;
  for (int number = 0; number < 701; ++number) {
    const Vec3 corner = point(2);
    boxes.push_back(stage.world.create(WorldTransform{point(1), point(1), point(1), point(20)},
                                       LocalBounds{corner, corner + 1.F + point(1)}, MeshInstance{}, InView{}));
  }
  for_each_vector_target([&] {
    stage.run(0);
    int seen = 0;
    for (const Entity box : boxes) {
      const auto [x, y, z, position] = *stage.world.get<WorldTransform>(box);
      const glm::dmat4 world(glm::dmat4x3(x, y, z, position));
      const auto is_clipped = [&](double slack) {
        const LocalBounds bounds = *stage.world.get<LocalBounds>(box);
        return corners_are_clipped(perspective * world, bounds, slack) &&
               corners_are_clipped(orthographic * world, bounds, slack);
      };
      const bool is_seen = stage.world.enabled<InView>(box);
      EXPECT_TRUE(is_seen ? !is_clipped(1e-4) : is_clipped(-1e-4)) << box.index;
      EXPECT_TRUE(!is_seen || stage.world.has<Mirrored>(box) == (glm::determinant(world) < 0)) << box.index;
      stage.world.set_enabled<InView>(box, !is_seen);
      seen += is_seen ? 1 : 0;
    }
    EXPECT_TRUE(seen > 70 && seen < 350) << seen;
  });
}

// "e0" to "e149" stand a metre apart along X. The camera "eye" sees those within 10.25 m of its X.
StageFiles row_of_triangles(std::string_view each = "") {
  std::string entities = R"("eye": {"components": {"Viewport": {"width": 100, "height": 100},
      "Camera": {"projection": "Orthographic", "ymag": 10.25}, "Transform": {"position": [70, 0, 5]}}},)";
  for (int x = 0; x < 150; ++x)
    entities += fmt::format(
        R"("e{0}": {{"from": "m.gltf", "components": {{"Transform": {{"position": [{0}, 0, 0]}}}}, {1}}},)", x, each);
  return {{{"m", {{{.name = "triangle", .mesh = 0}}, {}, {triangle_mesh()}}}}, entities};
}

TEST(Culling, BakedRowsFollowTheCameraThoughSomeHaveLeft) {
  for (const std::string_view each : {"", R"("static": true)"}) {
    Stage stage(row_of_triangles(each));
    for (const char* id : {"e100", "e3", "e64"}) stage.world.destroy(stage[id]);
    stage.world.add<Tint>(stage["e65"]);
    for (const int eye : {70, 5, 104}) {
      stage.world.write<Transform>(stage["eye"])->position.x = static_cast<float>(eye);
      stage.run(0);
      for (int x = 0; x < 150; ++x) {
        const Entity entity = stage.world.find(fmt::format("e{}", x));
        EXPECT_EQ(stage.world.enabled<InView>(entity), entity && x >= eye - 11 && x <= eye + 10)
            << x << " from " << eye;
      }
    }
  }
}

TEST(Culling, WhatIsHiddenIsNotInView) {
  Stage stage(row_of_triangles());
  stage.world.add<Hidden>(stage["e70"]);
  stage.run(0);
  EXPECT_FALSE(stage.world.enabled<InView>(stage["e70"]));
  stage.world.remove<Hidden>(stage["e70"]);
  stage.run(0);
  EXPECT_TRUE(stage.world.enabled<InView>(stage["e70"]));
}

TEST(Culling, MirroredFollowsTheScalesOfAnEntityAndItsParents) {
  Stage stage(row_of_triangles());
  stage.world.reparent(stage["e71"], stage["e70"]);
  for (const auto& [outer, inner] : {std::pair(-1.F, 1.F), {-1, -1}, {1, -1}, {1, 1}}) {
    stage.world.write<Transform>(stage["e70"])->scale.x = outer;
    stage.world.write<Transform>(stage["e71"])->scale.y = inner;
    stage.run(0);
    EXPECT_EQ(stage.world.has<Mirrored>(stage["e70"]), outer < 0);
    EXPECT_EQ(stage.world.has<Mirrored>(stage["e71"]), outer * inner < 0);
    EXPECT_TRUE(stage.world.enabled<InView>(stage["e71"]));
  }
}

TEST(Culling, WhatIsNotFiniteIsSeen) {
  Stage stage({});
  stage.world.create(Transform{}, kSquareView, Viewport{});
  for_each_vector_target([&] { EXPECT_TRUE(is_seen_at(stage, {NAN, 0, 100})); });
}

// A camera for which an error of one metre at a distance of one metre is 500 pixels.
class Detail : public testing::Test {
 protected:
  void load(const ModelDraft& model) {
    stage.emplace(StageFiles{{{"m", model}}, R"("a": {"from": "m.gltf"})", R"("lods": 3)"});
    eye = stage->world.create(Transform{}, Camera{.yfov = kSquareView.yfov}, Viewport{1000, 1000});
    errors = stage->world.blob<Mesh>(stage->scene.get<MeshInstance>("a/ripples").mesh).lod_errors();
    ASSERT_GE(errors.size(), 3);
    ASSERT_GT(errors[1], 0);
    ASSERT_GT(errors[2], errors[1] * 1.02F);
  }

  // The distance is to the sphere around the mesh's box.
  int level_at(float distance, float scale = 1) {
    stage->world.write<Transform>(eye)->position.z = distance + scale * std::sqrt(2.16F);
    stage->run(0);
    return stage->scene.get<InView>("a/ripples").lod;
  }

  ModelDraft ripples{{{"Root"}, {.name = "ripples", .parent = 0, .mesh = 0}}, {}, {rippled_mesh()}};
  std::optional<Stage> stage;
  Entity eye;
  std::span<const float> errors;
};

TEST_F(Detail, IsTheCoarsestWhoseErrorIsWithinTheTolerance) {
  ASSERT_NO_FATAL_FAILURE(load(ripples));
  for (const auto& [pixels, scale] : {std::pair(1.F, 1.F), {0.25F, 1}, {1, 3}}) {
    stage->world.write<Viewport>(eye)->lod_error = pixels;
    stage->world.write<Transform>((*stage)["a"])->scale = Vec3(scale);
    for (const int level : {1, 2}) {
      const float distance = 500 * errors[level] * scale / pixels;
      EXPECT_EQ(level_at(distance * 0.995F, scale), level - 1);
      EXPECT_EQ(level_at(distance * 1.005F, scale), level);
    }
  }
  EXPECT_EQ(level_at(1e6F), errors.size() - 1);
  stage->world.write<Viewport>(eye)->lod_error = 0;
  EXPECT_EQ(level_at(1e6F), 0);
}

TEST_F(Detail, IsThatOfTheMostDemandingCameraThatSeesIt) {
  ASSERT_NO_FATAL_FAILURE(load(ripples));
  // A pixel of this one is a little more than the first level's error, at any distance.
  const Camera flat{.projection = Projection::Orthographic, .ymag = 500 * errors[1] * 1.005F};
  const Entity second = stage->world.create(Transform{{0, 0, 900}}, flat, Viewport{1000, 1000});
  EXPECT_EQ(level_at(1e6F), 1);
  EXPECT_EQ(level_at(0), 0);
  stage->world.write<Transform>(second)->position.z = -900;
  EXPECT_EQ(level_at(1e6F), errors.size() - 1);
}

// As exporters write a character that was made in centimetres.
TEST_F(Detail, OfASkinFollowsItsJointsScaleAndNotItsNodes) {
  ripples.nodes[0].scale = glm::dvec3(0.01);
  ripples.nodes.push_back({"bone", 0});
  ripples.joints = {2};
  MeshDraft& mesh = ripples.meshes[0];
  mesh.joints.resize(mesh.positions.size());
  mesh.weights.assign(mesh.positions.size(), {1, 0, 0, 0});
  ASSERT_NO_FATAL_FAILURE(load(ripples));
  for (const float scale : {1.F, 3.F}) {
    stage->world.write<Transform>((*stage)["a/bone"])->scale = Vec3(scale);
    EXPECT_EQ(level_at(500 * errors[1] * scale * 0.995F, scale), 0);
    EXPECT_EQ(level_at(500 * errors[1] * scale * 1.005F, scale), 1);
  }
}

}  // namespace
}  // namespace kiln::test
