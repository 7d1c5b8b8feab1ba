// Stage::shows() checks that bounds hold their vertices in every pose that the other tests reach.
#include <cmath>

#include "stage.hpp"

namespace kiln::test {
namespace {

// The triangle, on one joint that "Leap" takes 100 m along X in a second.
ModelDraft leaper_model() {
  MeshDraft mesh = triangle_mesh();
  mesh.joints.resize(3);
  mesh.weights.assign(3, {1, 0, 0, 0});
  return {{{"Root"}, {.name = "skin", .parent = 0, .mesh = 0}, {"bone", 0}},
          {{"Leap", {{2, "translation", {0, 1}, {0, 0, 0, 100, 0, 0}}}}},
          {mesh},
          {2}};
}

constexpr std::string_view kLeaperAndWatcher = R"(
    "a": {"from": "m.gltf", "components": {"Animator": {"clip": "m.gltf#clip:Leap"}}},
    "eye": {"components": {"Viewport": {}, "Transform": {"position": [75, 0, 5]}}})";

TEST(PosedBounds, ASkinFarFromItsBindPoseIsSeenWhereItIs) {
  Stage stage({{{"m", leaper_model()}}, std::string(kLeaperAndWatcher)});
  for (const double x : {25, 50, 75, 0}) {
    stage.run(0.25F);
    EXPECT_TRUE(is_at(stage.scene.get<LocalBounds>("a/skin").min, {x, 0, 0}, 1e-3));
    EXPECT_TRUE(is_at(stage.scene.get<LocalBounds>("a/skin").max, {x + 1, 1, 0}, 1e-3));
    EXPECT_EQ(stage.world.enabled<InView>(stage["a/skin"]), x == 75) << x;
  }
}

TEST(PosedBounds, ASkinWhoseOwnNodeIsFlatIsNeverCulled) {
  ModelDraft model = leaper_model();
  model.nodes[1].scale = {0, 0, 0};
  Stage stage({{{"m", model}}, std::string(kLeaperAndWatcher)});
  stage.run(0.75F);
  EXPECT_TRUE(std::isinf(stage.scene.get<LocalBounds>("a/skin").max.x));
  EXPECT_TRUE(stage.world.enabled<InView>(stage["a/skin"]));
}

TEST(PosedBounds, FollowTheWeightsThatTheSceneAndTheGameSet) {
  MeshDraft mesh = triangle_mesh();
  mesh.morphs = {{{0, 0, 0}, {2, 0, 0}, {0, 0, 0}}, {{0, 0, 1}, {0, 0, 0}, {0, 0, 0}}};
  Stage stage({{{"m", {{{.name = "face", .mesh = 0}}, {}, {mesh}}}},
               R"("a": {"from": "m.gltf", "components": {"MorphWeight": [{"weight": 0.5}, {"weight": 0}]}})"});
  stage.run(1);
  EXPECT_EQ(stage.scene.get<LocalBounds>("a"), (LocalBounds{{0, 0, 0}, {2, 1, 0}}));

  for (const float weight : {-3.F, -1.F}) {
    stage.world.write_buffer<MorphWeight>(stage["a"])[1].weight = weight;
    if (weight == -1) stage.world.add<Tint>(stage["a"]);  // out of its baked chunk
    stage.run(1);
    EXPECT_EQ(stage.scene.get<LocalBounds>("a"), (LocalBounds{{0, 0, weight}, {2, 1, 0}}));
  }
}

}  // namespace
}  // namespace kiln::test
