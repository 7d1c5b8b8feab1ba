#include "stage.hpp"

namespace kiln::test {
namespace {

// "East", "North" and "Up" each hold the box 8 m along one axis. In "Run" its X is the time, and "Grow" only scales it.
ModelDraft compass_model() {
  return {{{"Root"}, {"box", 0}},
          {{"East", {{1, "translation", {0}, {8, 0, 0}}}},
           {"Up", {{1, "translation", {0}, {0, 8, 0}}}},
           {"North", {{1, "translation", {0}, {0, 0, -8}}}},
           {"Run", {{1, "translation", {0, 4}, {0, 0, 0, 4, 0, 0}}}},
           {"Grow", {{1, "scale", {0}, {5, 5, 5}}}}}};
}

TEST(Fading, BlendsTwoPlayingClipsAndEndsOnTheSecond) {
  const ModelDraft model = puppet_model();
  for (const std::string_view rule : {std::string_view(), kExposesHand}) {
    Stage stage({{{"m", model}}, actor("LINEAR"), std::string(rule)});
    stage.run(1.5F);
    play(stage.animator(), clip_named("CUBICSPLINE"), 1);
    for (int frame = 1; frame <= 9; ++frame) {
      const double time = frame / 8.0;
      stage.run(0.125F);
      const ReferencePose from = reference_pose(model.nodes, model.clips[1], std::fmod(1.5 + time, 2));
      const ReferencePose to = reference_pose(model.nodes, model.clips[2], time);
      EXPECT_TRUE(stage.shows(model, reference_blend(from, to, std::min(time, 1.0)))) << frame << rule;
    }
    EXPECT_EQ(stage.animator(), (Animator{.clip = clip_named("CUBICSPLINE"), .time = 1.125F}));
  }
}

TEST(Fading, TheOldClipKeepsItsSpeedAndItsEnd) {
  Stage stage({{{"m", compass_model()}}, actor()});
  stage.animator() = {.clip = clip_named("Run"), .time = 1, .speed = 2, .loop = false};
  play(stage.animator(), clip_named("Up"), 4);
  stage.animator().speed = 1;
  stage.run(1);
  EXPECT_TRUE(is_at(stage.local("a/box").position, {3 * 0.75, 2, 0}));
  stage.run(1);
  EXPECT_TRUE(is_at(stage.local("a/box").position, {4 * 0.5, 4, 0}));
}

TEST(Fading, AnInterruptedFadeGoesOnFromWhereItIs) {
  Stage stage({{{"m", compass_model()}}, actor("East")});
  stage.run(0.25F);
  play(stage.animator(), clip_named("Up"), 1);
  stage.run(0.25F, 2);
  play(stage.animator(), clip_named("North"), 1);
  stage.run(0);
  for (const double done : {0.0, 0.25, 0.5, 0.75, 1.0, 1.0}) {
    EXPECT_TRUE(is_at(stage.local("a/box").position, {4 * (1 - done), 4 * (1 - done), -8 * done})) << done;
    stage.run(0.25F);
  }
}

TEST(Fading, AnInterruptionMovesNoJointOrWeight) {
  const ModelDraft model = puppet_model();
  for (const std::string_view rule : {std::string_view(), kExposesHand}) {
    Stage stage({{{"m", model}}, actor("LINEAR"), std::string(rule)});
    play(stage.animator(), clip_named("CUBICSPLINE"), 1);
    stage.run(0.375F);
    const ReferencePose halfway = reference_blend(reference_pose(model.nodes, model.clips[1], 0.375),
                                                  reference_pose(model.nodes, model.clips[2], 0.375), 0.375);
    play(stage.animator(), {}, 1);
    stage.run(0);
    EXPECT_TRUE(stage.shows(model, halfway)) << rule;
    stage.run(0.25F, 3);
    EXPECT_TRUE(stage.shows(model, reference_blend(halfway, model.nodes, 0.75))) << rule;
    stage.run(0.25F);
    EXPECT_TRUE(stage.shows(model, model.nodes)) << rule;
  }
}

TEST(Fading, ChannelsOfOnlyOneClipFadeFromAndToRest) {
  Stage stage({{{"m", compass_model()}}, actor("Run")});
  stage.run(1);
  play(stage.animator(), clip_named("Grow"), 4);
  stage.run(1);
  EXPECT_EQ(stage.local("a/box"), (Transform{.position = {2 * 0.75F, 0, 0}, .scale = {2, 2, 2}}));
  stage.run(3);
  EXPECT_EQ(stage.local("a/box"), (Transform{.scale = {5, 5, 5}}));
}

TEST(Fading, AChannelThatTheGameHeldFadesFromTheGamesValue) {
  Stage stage({{{"m", compass_model()}}, actor("East")});
  stage.run(1);
  stage.world.write<Transform>(stage["a/box"])->scale = Vec3(9);
  play(stage.animator(), clip_named("Grow"), 4);
  for (const double done : {0.25, 0.5, 0.75, 1.0}) {
    stage.run(1);
    EXPECT_TRUE(is_at(stage.local("a/box").scale, glm::dvec3(9 - 4 * done))) << done;
    EXPECT_TRUE(is_at(stage.local("a/box").position, {8 - 8 * done, 0, 0})) << done;
  }
}

TEST(Fading, AWeightThatTheGameHeldFadesFromTheGamesValue) {
  ModelDraft model = puppet_model();
  model.clips = {{"Still", {{2, "translation", {0}, {0, 1, 0}}}}, {"Grin", {{1, "weights", {0}, {1, 1}}}}};
  Stage stage({{{"m", model}}, actor("Still")});
  stage.run(1);
  stage.world.write_buffer<MorphWeight>(stage["a/body"])[1].weight = 5;
  play(stage.animator(), clip_named("Grin"), 4);
  stage.run(1);
  EXPECT_EQ(stage.world.buffer<MorphWeight>(stage["a/body"])[1].weight, 4);
}

TEST(Fading, LeavesTheChannelsOfNeitherClipAlone) {
  Stage stage({{{"m", compass_model()}}, actor("Run", R"("overrides": {"box": {"Transform": {"scale": [1, 2, 3]}}})")});
  stage.run(1);
  play(stage.animator(), clip_named("Up"), 2);
  stage.run(1);
  EXPECT_EQ(stage.local("a/box"), (Transform{.position = {1, 4, 0}, .scale = {1, 2, 3}}));
}

TEST(Fading, PlayingTheSameClipAgainChangesNothing) {
  Animator animator{.clip = clip_named("Run"), .time = 1.5F};
  const Animator before = animator;
  play(animator, clip_named("Run"), 1);
  EXPECT_EQ(animator, before);
}

}  // namespace
}  // namespace kiln::test
