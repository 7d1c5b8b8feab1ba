// What holds for whole frames of animation and culling: equal bits, no waste, and no crash.
#include <cstring>

#include "runtime/game_project.hpp"
#include "runtime/process.hpp"
#include "runtime/vector_targets.hpp"
#include "stage.hpp"

namespace kiln::test {
namespace {

constexpr int kPuppets = 40;  // more than one thread takes at a time

StageFiles puppet_show(std::string_view rule) {
  std::string entities = R"("eye": {"components": {"Viewport": {}, "Transform": {"position": [20, 0, 12]}}},)";
  for (int number = 0; number < kPuppets; ++number) {
    entities += fmt::format(R"("p{0}": {{"from": "m.gltf", "components": {{"Transform": {{"position": [{0}, 0, 0]}},
        "Animator": {{"clip": "m.gltf#clip:{1}", "time": 0.{0}}}}}}},)",
                            number, std::array{"STEP", "LINEAR", "CUBICSPLINE"}[number % 3]);
  }
  return {{{"m", puppet_model()}}, entities, std::string(rule)};
}

void fade_some(World& world, int period, Asset clip) {
  for (int number = 0; number < kPuppets; number += period)
    play(*world.write<Animator>(world.find(fmt::format("p{}", number))), clip, 10);
}

// The bytes of all that the systems derive, after fades and interrupted fades.
std::string bytes_of_show(const Content& content, Executor* executor) {
  TestScene scene(content, kScene, {.executor = executor});
  Schedule schedule = builtin_systems();
  for (const int period : {2, 5}) {
    fade_some(scene.world, period, clip_named(period == 2 ? "LINEAR" : "CUBICSPLINE"));
    EXPECT_TRUE(succeeded(schedule.run(scene.world, 0.3F)));
  }
  std::string bytes;
  const auto add = [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
  scene.world.each([&](const WorldTransform& world) { add(world); });
  scene.world.each([&](const LocalBounds& bounds) { add(bounds); });
  scene.world.each([&](Entity entity, const InView& /*view*/) { add(entity); });
  scene.world.each([&](Buffer<const JointMatrix> joints) { std::ranges::for_each(joints, add); });
  scene.world.each([&](Buffer<const MorphWeight> weights) { std::ranges::for_each(weights, add); });
  return bytes;
}

TEST(AnimatedFrames, GiveTheSameBitsOnAnyThreadsAndVectors) {
  for (const std::string_view rule : {std::string_view(), kExposesHand}) {
    const Stage stage(puppet_show(rule));
    const std::string expected = bytes_of_show(stage.scene.content, nullptr);
    ASSERT_GT(expected.size(), kPuppets * 11 * sizeof(JointMatrix));
    ThreadPool threads(3);
    for_each_vector_target([&] { EXPECT_TRUE(bytes_of_show(stage.scene.content, &threads) == expected) << rule; });
  }
}

TEST(AnimatedFrames, AllocateNothingOnceSteady) {
  for (const std::string_view rule : {std::string_view(), kExposesHand}) {
    Stage stage(puppet_show(rule), {.memory = std::pmr::new_delete_resource()});
    fade_some(stage.world, 2, clip_named("LINEAR"));
    fade_some(stage.world, 5, clip_named("STEP"));
    stage.run(0.1F, 3);
    const std::size_t before = allocation_count();
    stage.run(0.1F, 4);
    EXPECT_EQ(allocation_count(), before) << rule;
  }
}

TEST(AnimatedFrames, ALevelWithNoRigOrViewportHasNoColumnReadOrPromoted) {
  // A column that is read reports the damage to this number, which is in the bounds and the transforms.
  constexpr float kMark = 1234.5F;
  MeshDraft mesh = triangle_mesh();
  mesh.positions[1].x = kMark;
  const Stage stage({{{"m", {{{.name = "rock", .mesh = 0}}, {}, {mesh}}}},
                     R"("a": {"from": "m.gltf", "components": {"Transform": {"position": [1234.5, 0, 0]}}})"});
  const auto output = std::make_shared<MemoryFiles>(stage.project.output());
  std::string& section = output->files.at(stage.scene.content.sections(kScene).at(0).file);
  const std::string_view mark(reinterpret_cast<const char*>(&kMark), sizeof kMark);
  for (std::size_t at = section.find(mark); at != std::string::npos; at = section.find(mark)) section[at] ^= 1;

  TestScene damaged(value_of(Content::open(output)), kScene);
  Schedule schedule = builtin_systems();
  EXPECT_TRUE(succeeded(schedule.run(damaged.world, 1)));
  EXPECT_EQ(private_bytes(damaged.world), 0);

  damaged.world.create(Transform{}, Camera{}, Viewport{});
  EXPECT_FALSE(schedule.run(damaged.world, 1));
}

TEST(AnimatedFrames, AMorphedMeshAtRestHasNoColumnPromoted) {
  MeshDraft mesh = triangle_mesh();
  mesh.morphs = {mesh.positions};
  Stage stage({{{"m", {{{.name = "face", .mesh = 0, .weights = {0.5}}}, {}, {mesh}}}}, R"("a": {"from": "m.gltf"})"});
  stage.world.each([](Buffer<const MorphWeight> /*weights*/) {});  // opening a buffer makes its headers
  const std::uint64_t before = private_bytes(stage.world);
  stage.run(1);
  EXPECT_EQ(private_bytes(stage.world), before);
}

TEST(AnimatedFrames, SurviveAnyWrongWordInASkeletonAClipOrAMesh) {
  MeshDraft mesh = triangle_mesh();
  mesh.joints.assign(3, {0, 1, 0, 0});
  mesh.weights.assign(3, {0.5F, 0.5F, 0, 0});
  mesh.morphs = {mesh.positions};
  const ModelDraft model{{{"Root"}, {"arm", 0}, {"hand", 1}, {.name = "skin", .parent = 0, .mesh = 0, .weights = {0}}},
                         {{"Go",
                           {{1, "rotation", {0, 1}, {0, 0, 0, 1, 0, 1, 0, 0}},
                            {2, "scale", {0}, {2, 2, 2}},
                            {3, "weights", {0, 1}, {0, 0, 1, 1, 1, 0}, "CUBICSPLINE"}}}},
                         {mesh},
                         {1, 2}};
  const Stage stage({{{"m", model}},
                     actor("Go") + R"("eye": {"components": {"Viewport": {}, "Camera": {"yfov": 3}}})",
                     std::string(kExposesHand)});
  const auto output = std::make_shared<MemoryFiles>(stage.project.output());

  // Whether the hand moved.
  Schedule schedule = builtin_systems();
  const auto plays = [&] {
    World world;
    if (!world.load(value_of(Content::open(output, Checksums::Trust)), kScene)) return false;
    schedule.run(world, 0.5F);
    play(*world.write<Animator>(world.find("a")), {}, 1);
    schedule.run(world, 0.25F);
    return world.get<Transform>(world.find("a/hand"))->scale != Vec3(1);
  };
  ASSERT_TRUE(plays());
  int blobs = 0;
  for (const AssetInfo& asset : stage.scene.content.assets()) {
    if (asset.type != "kiln.Skeleton" && asset.type != "kiln.Clip" && asset.type != "kiln.Mesh") continue;
    ++blobs;
    std::string& bytes = output->files.at(asset.file);
    for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
      std::uint32_t word = 0;
      std::memcpy(&word, &bytes[at], 4);
      for (const std::uint32_t wrong : {word + 1, word - 1, 0x7FFFFFFFU, word}) {
        std::memcpy(&bytes[at], &wrong, 4);
        if (wrong != word) plays();
      }
    }
  }
  EXPECT_EQ(blobs, 3);
  EXPECT_TRUE(plays());
}

}  // namespace
}  // namespace kiln::test
