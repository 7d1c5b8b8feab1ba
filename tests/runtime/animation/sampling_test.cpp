#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "runtime/vector_targets.hpp"
#include "stage.hpp"

namespace kiln::test {
namespace {

ModelDraft box_with(const std::vector<TrackDraft>& tracks) {
  return {{{"Root"}, {"box", 0, {0, 7, 0}}}, {{"Go", tracks}}};
}

// Its X is the clip's time.
ModelDraft clock_model() {
  return box_with({{1, "translation", {0, 2}, {0, 0, 0, 2, 0, 0}}});
}

TEST(Playing, TimeAdvancesBySpeedAndThenIsSampled) {
  Stage stage({{{"m", clock_model()}}, actor("Go")});
  stage.run(0.25F);
  EXPECT_EQ(stage.local("a/box").position, Vec3(0.25F, 0, 0));

  stage.animator().speed = 3;
  stage.run(0.25F);
  EXPECT_EQ(stage.animator().time, 1);
  EXPECT_EQ(stage.local("a/box").position.x, 1);
}

TEST(Playing, TimeWrapsOrIsClampedAtBothEnds) {
  struct Case {
    bool loop;
    float time, speed, expected;
  };
  Stage stage({{{"m", clock_model()}}, actor("Go")});
  for (const auto [loop, time, speed, expected] : {Case{true, 1.5F, 1, 0.5F},
                                                   {true, 1, 1, 0},
                                                   {true, 0.5F, 41, 1.5F},
                                                   {true, 0.25F, -1, 1.25F},
                                                   {true, 0.25F, -7, 1.25F},
                                                   {true, 0.75F, 0, 0.75F},
                                                   {false, 1.5F, 1, 2},
                                                   {false, 0.5F, -1, 0},
                                                   {false, 1.5F, -1, 0.5F},
                                                   {true, NAN, 1, 0},
                                                   {true, 1, INFINITY, 0}}) {
    SCOPED_TRACE(testing::Message() << loop << ' ' << time << ' ' << speed);
    stage.animator() = {.clip = clip_named("Go"), .time = time, .speed = speed, .loop = loop};
    stage.run(1);
    EXPECT_EQ(stage.animator().time, expected);
    EXPECT_EQ(stage.local("a/box").position.x, expected);
  }
}

TEST(Playing, AClipOfNoLengthIsAPose) {
  Stage stage({{{"m", box_with({{1, "translation", {0}, {1, 2, 3}}})}}, actor("Go")});
  for (const bool loop : {true, false}) {
    stage.animator().loop = loop;
    stage.run(0.3F);
    EXPECT_EQ(stage.animator().time, 0);
    EXPECT_EQ(stage.local("a/box").position, Vec3(1, 2, 3));
  }
}

TEST(Sampling, AStepHoldsEachKeyFromItsOwnTime) {
  Stage stage(
      {{{"m", box_with({{1, "translation", {1, 2, 3}, {10, 0, 0, 20, 0, 0, 30, 0, 0}, "STEP"}})}}, actor("Go")});
  for (const auto& [time, x] : {std::pair(0.F, 10.F), {1, 10}, {1.999F, 10}, {2, 20}, {2.999F, 20}, {3, 30}}) {
    stage.animator() = {.clip = clip_named("Go"), .time = time, .loop = false};
    stage.run(0);
    EXPECT_EQ(stage.local("a/box").position.x, x) << time;
  }
}

TEST(Sampling, CubicTangentsAreScaledByTheTimeBetweenKeys) {
  // From 1 with a slope of 2, to 3 with a slope of -1. The outer tangents play no part.
  const std::vector<float> keys = {99, 0, 0, 1, 0, 0, 2, 0, 0, -1, 0, 0, 3, 0, 0, 99, 0, 0};
  Stage stage({{{"m", box_with({{1, "translation", {0, 4}, keys, "CUBICSPLINE"}})}}, actor("Go")});
  stage.run(2);
  EXPECT_EQ(stage.local("a/box").position.x, 0.5 * 1 + 4 * 0.125 * 2 + 0.5 * 3 + 4 * -0.125 * -1);
}

TEST(Sampling, RotationsTakeTheShorterArcAtAConstantSpeed) {
  const std::vector<double> angles = {0, 1e-4, 0.01, 1, 45, 90, 135, 179.9, 180.1, 270, 359, 360};
  ModelDraft model{{{"Root"}}, {{"Go"}}};
  for (const double degrees : angles) {
    const double half = degrees * std::numbers::pi / 360;
    const std::vector<float> keys = {
        0, 0, 0, 1, 0, 0, static_cast<float>(std::sin(half)), static_cast<float>(std::cos(half))};
    model.clips[0].tracks.push_back({static_cast<int>(model.nodes.size()), "rotation", {0, 1}, keys});
    model.nodes.push_back({std::to_string(degrees), 0});
  }
  Stage stage({{{"m", model}}, actor("Go")});
  for_each_vector_target([&] {
    for (const float t : {0.001F, 0.125F, 0.25F, 0.499F, 0.5F, 0.7F, 0.999F}) {
      stage.animator().time = t;
      stage.run(0);
      for (const double degrees : angles) {
        const double half = t * (degrees > 180 ? degrees - 360 : degrees) * std::numbers::pi / 360;
        const Quat turn = stage.local("a/" + std::to_string(degrees)).rotation;
        EXPECT_TRUE(is_at({turn.x + turn.y, turn.z, turn.w}, {0, std::sin(half), std::cos(half)}, 4e-7))
            << degrees << " at " << t;
      }
    }
  });
}

TEST(Sampling, EveryInterpolationOfEveryPathIsTheSpecifications) {
  const ModelDraft model = puppet_model();
  for (const std::string_view rule : {std::string_view(), kExposesHand}) {
    Stage stage({{{"m", model}}, actor(), std::string(rule)});
    for (const ClipDraft& clip : model.clips) {
      for (const float time : {0.F, 0.1F, 0.25F, 0.5F, 0.6F, 0.99F, 1.3F, 1.6F, 1.9F, 2.F}) {
        stage.animator() = {.clip = clip_named(clip.name), .time = time, .loop = false};
        stage.run(0);
        EXPECT_TRUE(stage.shows(model, reference_pose(model.nodes, clip, time))) << clip.name << time << rule;
      }
    }
  }
}

TEST(Binding, AClipFromAnotherFileMovesTheNodesOfItsNames) {
  const ModelDraft library{{{"Armature"}, {"wing", 0}, {"arm", 1}, {"hips", 0}},
                           {{"Wave",
                             {{1, "translation", {0, 1}, {0, 0, 0, 9, 9, 9}},
                              {2, "translation", {0, 1}, {0, 0, 0, 2, 0, 0}},
                              {3, "rotation", {0}, {0.6F, 0, 0, 0.8F}}}}}};
  ModelDraft model = puppet_model();
  model.clips.clear();
  ReferencePose pose = model.nodes;
  pose[4].position = {1, 0, 0};
  pose[2].rotation = {0.6, 0, 0, 0.8};
  for (const std::string_view rule : {std::string_view(), kExposesHand}) {
    Stage stage({{{"m", model}, {"library", library}},
                 R"("a": {"from": "m.gltf", "components": {"Animator": {"clip": "library.gltf#clip:Wave"}}})",
                 std::string(rule)});
    stage.run(0.5F);
    EXPECT_TRUE(stage.shows(model, pose));
  }
}

TEST(Binding, WeightsForAnotherNumberOfMorphTargetsAreIgnored) {
  ModelDraft library{
      {{.name = "body", .mesh = 0, .weights = {0}}}, {{"Grin", {{0, "weights", {0, 1}, {1, 2}}}}}, {triangle_mesh()}};
  library.meshes[0].morphs = {library.meshes[0].positions};
  const ModelDraft model = puppet_model();
  Stage stage({{{"m", model}, {"library", library}},
               R"("a": {"from": "m.gltf", "components": {"Animator": {"clip": "library.gltf#clip:Grin"}}})"});
  stage.run(0.5F);
  EXPECT_TRUE(stage.shows(model, model.nodes));
}

TEST(Binding, AClipThatIsNotLoadedIsReportedOnceAndMovesNothing) {
  std::vector<std::string> log;
  Stage stage({{{"m", clock_model()}}, actor("Go")}, {.log = [&](std::string_view line) { log.emplace_back(line); }});
  stage.run(0.5F);
  play(stage.animator(), clip_named("Go", "absent"));
  stage.run(0.25F, 3);
  EXPECT_EQ(stage.local("a/box").position.x, 0.5F);
  EXPECT_THAT(log, testing::ElementsAre(testing::HasSubstr("is not loaded")));
}

ModelDraft two_clip_model() {
  ModelDraft model = clock_model();
  model.clips.push_back({"Grow", {{1, "scale", {0}, {3, 3, 3}}}});
  return model;
}

TEST(Channels, ThoseWithoutATrackKeepTheScenesAndTheGamesValues) {
  Stage stage({{{"m", two_clip_model()}}, actor("Go", R"("overrides": {"box": {"Transform": {"scale": [1, 5, 1]}}})")});
  stage.run(0.25F);
  stage.world.write<Transform>(stage["a/box"])->rotation = {0, 1, 0, 0};
  stage.run(0.25F);
  EXPECT_EQ(stage.local("a/box"), (Transform{{0.5F, 0, 0}, {0, 1, 0, 0}, {1, 5, 1}}));
}

TEST(Channels, OneThatAClipLetsGoOfReturnsToRestAndIsThenTheGames) {
  Stage stage({{{"m", two_clip_model()}}, actor("Go")});
  stage.run(0.25F);
  play(stage.animator(), clip_named("Grow"));
  stage.run(0.25F);
  EXPECT_EQ(stage.local("a/box"), (Transform{.position = {0, 7, 0}, .scale = {3, 3, 3}}));

  stage.world.write<Transform>(stage["a/box"])->position = {1, 1, 1};
  play(stage.animator(), {});
  stage.run(0.25F);
  EXPECT_EQ(stage.local("a/box"), (Transform{.position = {1, 1, 1}}));
}

TEST(Channels, RemovingTheAnimatorFreezesThePose) {
  const ModelDraft model = puppet_model();
  for (const std::string_view rule : {std::string_view(), kExposesHand}) {
    Stage stage({{{"m", model}}, actor("LINEAR"), std::string(rule)});
    stage.run(0.625F);
    stage.world.remove<Animator>(stage["a"]);
    stage.world.write<Transform>(stage["a"])->position.y = 3;
    stage.run(0.25F, 2);
    EXPECT_TRUE(stage.shows(model, reference_pose(model.nodes, model.clips[1], 0.625)));
  }
}

}  // namespace
}  // namespace kiln::test
