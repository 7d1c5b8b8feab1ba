#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "kiln/clips.hpp"
#include "stage.hpp"

namespace kiln::test {
namespace {

// Each test runs with an entity for every joint, and with one for the hand alone.
class Rigs : public testing::TestWithParam<bool> {
 protected:
  static std::string rule() { return std::string(GetParam() ? kExposesHand : ""); }
  StageFiles files(const std::string& entities) const { return {{{"m", model}}, entities, rule()}; }
  ReferencePose at(double time) const { return reference_pose(model.nodes, model.clips[1], time); }

  ModelDraft model = puppet_model();
};

std::size_t node_in_rig(const Stage& stage, std::string_view id) {
  const BlobList<std::string_view> ids = stage.world.blob<Skeleton>(stage.scene.get<Rig>("a").skeleton).ids();
  return std::distance(ids.begin(), std::find(ids.begin(), ids.end(), id));
}

TEST_P(Rigs, OnlyExposedJointsAndOtherNodesHaveEntities) {
  Stage stage(files(actor()));
  stage.run(0);
  EXPECT_EQ(stage.world.entity_count(), GetParam() ? 4 : 14);
  EXPECT_EQ(stage.world.buffer<JointPose>(stage["a"]).size(), 14);
  EXPECT_EQ(stage.scene.get<Parent>("a/hand").entity, stage[GetParam() ? "a" : "a/arm"]);
  EXPECT_TRUE(stage.shows(model, model.nodes));
}

TEST_P(Rigs, WhatIsParentedToAJointFollowsInTheSameFrame) {
  Stage stage(files(actor("LINEAR") +
                    R"("sword": {"parent": "a/hand", "components": {"Transform": {"position": [0, 1, 0]}}})"));
  stage.run(0.625F);
  const glm::dmat4 place = glm::rotate(glm::translate(glm::dmat4(1), {4, 0, -2}), glm::radians(90.0), {0, 1, 0});
  EXPECT_TRUE(is_at(stage.position("sword"), reference_worlds(at(0.625), place)[5] * glm::dvec4(0, 1, 0, 1)));
}

TEST_P(Rigs, AMeshThatTheGameTakesOffItsJointStaysWhereItIsPut) {
  Stage stage(files(actor("LINEAR") + R"("peg": {"components": {"Transform": {"position": [0, 9, 0]}}})"));
  stage.run(0.25F);
  const Vec3 dropped = stage.position("a/hat");
  for (const Entity parent : {Entity(), stage["peg"]}) {
    stage.world.reparent(stage["a/hat"], parent);
    stage.run(0.25F);
    EXPECT_TRUE(is_at(stage.position("a/hat"), dropped));
  }
}

TEST_P(Rigs, TheSkinFollowsWhatAGamesSystemDoesToTheJoints) {
  Stage stage(files(actor("LINEAR")));
  const std::size_t spine = node_in_rig(stage, "spine");
  const Quat turn{0, 0, 0.6F, 0.8F};
  stage.schedule.add("lean", {.phase = Phase::Derive, .after = {"animation"}, .before = {"attachments"}},
                     [&](World& world) {
                       if (GetParam()) {
                         world.write_buffer<JointPose>(stage["a"])[spine].rotation = turn;
                       } else {
                         world.write<Transform>(stage["a/spine"])->rotation = turn;
                       }
                     });
  stage.schedule.add("clench", {.phase = Phase::Derive, .after = {"attachments"}, .before = {"transforms"}},
                     [&](World& world) { world.write<Transform>(stage["a/hand"])->scale *= 0.5F; });
  stage.run(0.625F);
  ReferencePose pose = at(0.625);
  pose[3].rotation = {0, 0, 0.6, 0.8};
  pose[5].scale *= 0.5;
  EXPECT_TRUE(stage.shows(model, pose));
}

TEST_P(Rigs, AnOverrideOfAMeshUnderAJointIsKeptAndCarriedAlong) {
  Stage stage(files(actor("LINEAR", R"("overrides": {"hat": {"Transform": {"scale": [2.5, 2.5, 2.5]}}})")));
  stage.run(0.625F);
  ReferencePose pose = at(0.625);
  // Under hidden joints its Transform is the whole chain's, in which the spine's scale is 1.25.
  pose[8].scale = glm::dvec3(GetParam() ? 2 : 2.5);
  EXPECT_TRUE(stage.shows(model, pose));
}

TEST_P(Rigs, UnevenScalesReachTheSkinExactly) {
  model.nodes[5].rotation = {0, 0, 0, 1};
  model.clips[1].tracks = {{4, "scale", {0, 1}, {1, 1, 1, 3, -2, 0.5F}},
                           {9, "scale", {0, 1}, {1, 1, 1, 2, 1, 4}},
                           {10, "rotation", {0}, {0.6F, 0, 0, 0.8F}}};
  Stage stage(files(actor("LINEAR")));
  stage.run(0.75F);
  EXPECT_TRUE(stage.shows(model, at(0.75)));
}

TEST_P(Rigs, SpawnedCopiesPlayApart) {
  Stage stage(
      {{{"m", model}}, "", rule(), R"("from": "m.gltf", "components": {"Animator": {"clip": "m.gltf#clip:LINEAR"}})"});
  std::array<Entity, 3> copies;
  stage.world.spawn(value_of(stage.world.load_prefab(stage.scene.content, "a.prefab.json")), copies);
  stage.world.write<Animator>(copies[2])->time = 1;
  stage.world.write<Transform>(copies[2])->position = {0, 5, 0};
  stage.run(0.125F);
  stage.world.destroy(copies[1]);
  stage.run(0.25F);
  EXPECT_TRUE(stage.shows(model, at(0.375), copies[0], ""));
  EXPECT_TRUE(stage.shows(model, at(1.375), copies[2], ""));
}

TEST_P(Rigs, AStaticInstanceIsSkinnedAtRest) {
  Stage stage(
      files(R"("a": {"from": "m.gltf", "static": true, "components": {"Transform": {"position": [1, 2, 3]}}})"));
  stage.run(0.5F, 2);
  EXPECT_EQ(stage.position("a"), Vec3(1, 2, 3));
  EXPECT_TRUE(stage.shows(model, model.nodes));
}

TEST_P(Rigs, JointsThatAreLeftOutOrDestroyedStillMoveTheSkin) {
  Stage left_out(files(actor("LINEAR", R"("overrides": {"hand": null})")));
  left_out.run(0.625F);
  EXPECT_FALSE(left_out.world.find("a/hand"));
  EXPECT_TRUE(left_out.shows(model, at(0.625)));

  Stage stage(files(actor("LINEAR")));
  stage.run(0.25F);
  for (const char* id : {"a/hand", "a/hat"}) stage.world.destroy(stage[id]);
  stage.run(0.375F);
  EXPECT_TRUE(stage.shows(model, at(0.625)));
}

TEST_P(Rigs, EachOfAMixedCrowdHasItsOwnPose) {
  ModelDraft other = model;
  other.nodes[4].scale = {1, 2, 1};
  other.nodes[5].rotation = {0, 0, 0, 1};
  other.joints = {2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13};
  other.clips = {{"LINEAR", {{2, "translation", {0, 1}, {0, 0, 0, 1, 2, 3}}}}};
  std::string entities;
  for (int number = 0; number < 19; ++number) {
    entities += fmt::format(R"("p{0}": {{"from": "{1}.gltf", "components": {{"Transform": {{"position": [0, {0}, 0]}},
        "Animator": {{"clip": "{1}.gltf#clip:LINEAR", "time": {2}}}}}}},)",
                            number, number % 4 == 1 ? "other" : "m", number / 32.0);
  }
  Stage stage({{{"m", model}, {"other", other}}, entities, rule()});
  for (const char* id : {"p3/hand", "p10/hand"}) stage.world.destroy(stage[id]);
  stage.world.write<Transform>(stage["p2"])->scale = {1, -2, 1};
  stage.schedule.add("clench", {.phase = Phase::Derive, .after = {"attachments"}, .before = {"transforms"}},
                     [&](World& world) { world.write<Transform>(stage["p4/hand"])->scale *= 0.5F; });
  stage.run(0.25F);
  for (int number = 0; number < 19; ++number) {
    const ModelDraft& own = number % 4 == 1 ? other : model;
    ReferencePose pose = reference_pose(own.nodes, own.clips[number % 4 == 1 ? 0 : 1], 0.25 + number / 32.0);
    if (number == 4) pose[5].scale *= 0.5;
    EXPECT_TRUE(stage.shows(own, pose, fmt::format("p{}", number))) << number;
  }
}

TEST_P(Rigs, ADisabledInstanceWaits) {
  Stage stage(files(actor("LINEAR")));
  stage.world.set_enabled(stage["a"], false);
  stage.run(1);
  stage.world.set_enabled(stage["a"], true);
  stage.run(0.625F);
  EXPECT_TRUE(stage.shows(model, at(0.625)));
}

TEST_P(Rigs, AScheduleOutlivesTheBlobsThatItHasPlayed) {
  Stage stage(files(actor("LINEAR")));
  stage.run(0.25F);
  stage.world.unload(stage.scene.instance);
  stage.world.forget("a.scene.json");
  stage.run(0.25F);

  model.clips[1].tracks.resize(5);
  write_model(stage.project, "m", model);
  stage.scene.content = stage.project.bake_and_open();
  stage.scene.instance = value_of(stage.world.load(stage.scene.content, "a.scene.json"));
  stage.run(0.625F);
  EXPECT_TRUE(stage.shows(model, at(0.625)));
}

TEST_P(Rigs, AnImportScaleScalesThePose) {
  Stage stage({{{"m", model}}, actor("CUBICSPLINE"), R"("scale": 0.5, )" + rule()});
  stage.run(0.625F);
  ReferencePose pose = reference_pose(model.nodes, model.clips[2], 0.625);
  for (NodeDraft& node : pose) node.position *= 0.5;
  for (NodeDraft& node : model.nodes) node.position *= 0.5;
  for (MeshDraft& mesh : model.meshes) {
    for (glm::vec3& position : mesh.positions) position *= 0.5F;
    for (auto& offsets : mesh.morphs) {
      for (glm::vec3& offset : offsets) offset *= 0.5F;
    }
  }
  EXPECT_TRUE(stage.shows(model, pose));
}

TEST_P(Rigs, AJointCanBePlacedAloneAndStillPlays) {
  Stage stage(files(R"("a": {"from": "m.gltf#spine", "components": {"Animator": {"clip": "m.gltf#clip:LINEAR"}}})"));
  stage.run(0.625F);
  ReferencePose pose = at(0.625);
  pose[3].position -= model.nodes[3].position;
  pose[3].parent = -1;
  EXPECT_TRUE(is_at(stage.position("a/hand"), reference_worlds(pose)[5][3]));
  EXPECT_TRUE(is_at(stage.position("a/hat"), reference_worlds(pose)[8][3]));
}

INSTANTIATE_TEST_SUITE_P(Joints, Rigs, testing::Bool(),
                         [](const auto& hides) { return hides.param ? "Hidden" : "AllEntities"; });

TEST(RootMotion, StartsFromWhereTheScenePutTheInstance) {
  const ModelDraft model{{{"Root"}}, {{"Go", {{0, "translation", {0, 2}, {0, 0, 0, 0, 2, 0}}}}}};
  Stage stage({{{"m", model}}, actor("Go")});
  stage.run(0.5F);
  EXPECT_EQ(stage.position("a"), Vec3(4, 0, -2));
  EXPECT_EQ(stage.position("a/Root"), Vec3(4, 0.5F, -2));
}

TEST(RootMotion, AnotherFilesClipNeverMovesTheInstance) {
  const ModelDraft library{{{"Root"}}, {{"Go", {{0, "translation", {0}, {9, 9, 9}}}}}};
  Stage stage({{{"m", {{{"Root"}}}}, {"library", library}}, R"("a": {"from": "m.gltf", "components": {
      "Animator": {"clip": "library.gltf#clip:Go"}, "Transform": {"position": [1, 2, 3]}}})"});
  stage.run(0.5F);
  EXPECT_EQ(stage.position("a"), Vec3(1, 2, 3));
}

TEST(RootMotion, OneNodeOfAKitMovesAboutItsInstancesOrigin) {
  const ModelDraft kit{
      {{"Kit", -1, {50, 0, 0}}, {"Door", 0, {10, 0, 0}}},
      {{"Rise", {{0, "translation", {0}, {70, 0, 0}}, {1, "translation", {0, 2}, {10, 0, 0, 10, 2, 0}}}}}};
  Stage stage({{{"m", kit}}, R"("a": {"from": "m.gltf#Door", "components": {
      "Animator": {"clip": "m.gltf#clip:Rise"}, "Transform": {"position": [1, 0, 3]}}})"});
  stage.run(1);
  EXPECT_EQ(stage.position("a/Door"), Vec3(1, 1, 3));
  play(stage.animator(), {}, 2);
  stage.run(0.5F);
  play(stage.animator(), clip_named("Rise"), 1);
  stage.run(0);
  EXPECT_TRUE(is_at(stage.position("a/Door"), {1, 1.125, 3}));
}

}  // namespace
}  // namespace kiln::test
