#include "stage.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "runtime/game_project.hpp"

namespace kiln::test {
namespace {

// A chain of six joints gathers a few units in the last place at each.
constexpr double kPoseTolerance = 3e-5;

Content bake_stage(TestProject& project, const StageFiles& files) {
  project.write("kiln.json", fmt::format(R"({{"kiln": 1, "import": [{{"match": "*.gltf", {}}}]}})", files.rule));
  project.write(kScene, fmt::format(R"({{"kiln": 1, "entities": {{{}}}}})", files.entities));
  if (!files.prefab.empty()) project.write("a.prefab.json", fmt::format(R"({{"kiln": 1, {}}})", files.prefab));
  for (const auto& [name, model] : files.models) write_model(project, name, model);
  return project.bake_and_open();
}

template <class Columns>
glm::dmat4 matrix_of(const Columns& columns) {
  return {glm::dvec4(columns.x_axis, 0), glm::dvec4(columns.y_axis, 0), glm::dvec4(columns.z_axis, 0),
          glm::dvec4(columns.position, 1)};
}

std::string matrix_faults(const std::string& name, const glm::dmat4& actual, const glm::dmat4& expected) {
  for (int column = 0; column < 4; ++column) {
    const testing::AssertionResult same = is_at(Vec3(actual[column]), expected[column], kPoseTolerance);
    if (!same) return fmt::format("{}, column {}: {}\n", name, column, same.message());
  }
  return "";
}

std::string bounds_faults(const std::string& name, const LocalBounds& bounds, const glm::dmat4& space,
                          const std::vector<glm::dvec3>& vertices) {
  if (!(glm::length(bounds.max - bounds.min) < 1000)) return name + " has boundless bounds\n";
  for (const glm::dvec3& vertex : vertices) {
    const glm::dvec3 own = glm::inverse(space) * glm::dvec4(vertex, 1);
    if (!is_at(glm::clamp(Vec3(own), bounds.min, bounds.max), own, kPoseTolerance))
      return name + " leaves its bounds\n";
  }
  return "";
}

}  // namespace

std::string actor(std::string_view clip, std::string_view more) {
  return fmt::format(R"("a": {{"from": "m.gltf", "components": {{"Animator": {{{}}},
      "Transform": {{"position": [4, 0, -2], "euler": [0, 90, 0]}}}}, {}}},)",
                     clip.empty() ? "" : fmt::format(R"("clip": "m.gltf#clip:{}")", clip), more);
}

Stage::Stage(const StageFiles& files, WorldOptions options)
    : scene(bake_stage(project, files), kScene, std::move(options)) {}

void Stage::run(float seconds, int frames) {
  for (int frame = 0; frame < frames; ++frame) ASSERT_TRUE(succeeded(schedule.run(world, seconds)));
}

testing::AssertionResult Stage::shows(const ModelDraft& model, const ReferencePose& pose, std::string_view id) const {
  return shows(model, pose, scene.entity(id), std::string(id) + '/');
}

testing::AssertionResult Stage::shows(const ModelDraft& model, const ReferencePose& pose, Entity instance,
                                      const std::string& prefix) const {
  const glm::dmat4 place = matrix_of(*world.get<WorldTransform>(instance));
  const std::vector<glm::dmat4> worlds = reference_worlds(pose, place);
  std::string faults;
  bool has_any = false;
  for (int node = 0; node < std::ssize(pose); ++node) {
    const std::string& name = pose[node].name;
    const Entity entity = world.find(instance, prefix + name);
    if (!entity) continue;
    has_any = true;
    faults += matrix_faults(name, matrix_of(*world.get<WorldTransform>(entity)), worlds[node]);
    const std::span<const MorphWeight> weights = world.buffer<MorphWeight>(entity);
    for (std::size_t i = 0; i < pose[node].weights.size(); ++i) {
      if (i >= weights.size() || !(std::abs(weights[i].weight - pose[node].weights[i]) < kPoseTolerance))
        faults += fmt::format("{}: weight {} is not {}\n", name, i, pose[node].weights[i]);
    }
    if (pose[node].mesh < 0) continue;
    faults += bounds_faults(name, *world.get<LocalBounds>(entity), worlds[node],
                            reference_vertices(model, pose, node, place));
  }
  if (!has_any) faults += "none of the nodes has an entity\n";

  const std::span<const JointMatrix> matrices = world.buffer<JointMatrix>(instance);
  const std::vector<glm::dmat4> joints = reference_joints(model, worlds);
  if (matrices.size() != joints.size()) return testing::AssertionFailure() << matrices.size() << " joint matrices";
  for (std::size_t joint = 0; joint < joints.size(); ++joint)
    faults += matrix_faults("the joint " + pose[model.joints[joint]].name, matrix_of(matrices[joint]), joints[joint]);
  return faults.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << faults;
}

testing::AssertionResult is_at(Vec3 actual, glm::dvec3 expected, double tolerance) {
  if (glm::distance(glm::dvec3(actual), expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("({}, {}, {}) is not ({}, {}, {})", actual.x, actual.y, actual.z,
                                                    expected.x, expected.y, expected.z);
}

}  // namespace kiln::test
