// A baked and loaded scene of drafted models, with the built-in systems to run on it.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <string_view>

#include "kiln/animation.hpp"
#include "kiln/world.hpp"
#include "reference_pose.hpp"

namespace kiln::test {

struct StageFiles {
  std::map<std::string, ModelDraft> models;  // each is NAME.gltf
  std::string entities;                      // what stands between the braces of the scene's "entities"
  std::string rule;                          // the settings of an import rule for all models
  std::string prefab;                        // the members of "a.prefab.json", if there is to be one
};

inline constexpr std::string_view kExposesHand = R"("expose_joints": ["han?"])";

// "a" is an instance of "m.gltf" that plays this clip of it, or none.
std::string actor(std::string_view clip = "", std::string_view more = "");

inline Asset clip_named(std::string_view name, std::string_view model = "m") {
  return Asset::of(std::string(model) + ".gltf#clip:" + std::string(name));
}

class Stage {
 public:
  explicit Stage(const StageFiles& files, WorldOptions options = {});

  // Frames of this length. The test fails if one gives an error.
  void run(float seconds, int frames = 1);

  Entity operator[](std::string_view id) const { return scene.entity(id); }
  Animator& animator(std::string_view id = "a") { return *world.write<Animator>(scene.entity(id)); }
  Transform local(std::string_view id) const { return scene.get<Transform>(id); }
  Vec3 position(std::string_view id) const { return scene.get<WorldTransform>(id).position; }

  // Checks the world transform and weights of each node that has an entity, the joint matrices, and that each mesh's
  // bounds hold its vertices.
  testing::AssertionResult shows(const ModelDraft& model, const ReferencePose& pose, std::string_view id = "a") const;
  testing::AssertionResult shows(const ModelDraft& model, const ReferencePose& pose, Entity instance,
                                 const std::string& prefix) const;

  TestProject project;
  TestScene scene;
  World& world = scene.world;
  Schedule schedule = builtin_systems();
};

testing::AssertionResult is_at(Vec3 actual, glm::dvec3 expected, double tolerance = 1e-5);

}  // namespace kiln::test
