// A crowd of knights through the built-in systems, beside the same without vectors, and beside plain code with GLM.
// Each cost is for one joint in one frame.
#include <hwy/targets.h>

#include <algorithm>

#include "digest_matrix.hpp"
#include "kiln/world.hpp"
#include "knights.hpp"

namespace kiln::bench {
namespace {

enum class Vectors { Widest, None };

Sample animate_in_kiln(Knights knights, Vectors vectors, bool keeps_bounds) {
  World& world = knights.world;
  if (!keeps_bounds) world.remove<LocalBounds>(Query().with<LocalBounds>());
  Schedule schedule = builtin_systems();
  hwy::SetSupportedTargetsForTest(vectors == Vectors::None ? HWY_SCALAR | HWY_EMU128 : 0);
  Sample sample{seconds_per_frame(kKnightFrames, [&] { check(schedule.run(world, kKnightDelta)); })};
  hwy::SetSupportedTargetsForTest(0);

  std::size_t joints = 0;
  check(world.each([&](Buffer<const JointMatrix> matrices) {
    joints += matrices.size();
    for (const auto& [x, y, z, position] : matrices) sample.result += digest_matrix({x, y, z, position});
  }));
  check(world.each([&](const Skinned& /*skin*/, const LocalBounds& bounds) {
    sample.result += digest_matrix({bounds.min, bounds.max, Vec3(0), Vec3(0)});
  }));
  sample.cost /= static_cast<double>(joints);
  return sample;
}

std::string name_of(const Troop& troop) {
  return std::string(troop.hides_joints ? "exposed" : "entities") + (troop.fades ? "_fading" : "");
}

Side knight_side(const std::string& name, const Troop& troop, const std::function<Sample(Knights)>& animate) {
  return {
      .name = name + ", a joint",
      .measure = [=](Bakery& bakery) { return animate(load_knights(bakery, troop)); },
      .absent = std::filesystem::exists(troop.model) ? "" : "there is no " + troop.model.string() + "; see --corpus"};
}

Side kiln_knights(const Troop& troop, Vectors vectors, bool keeps_bounds = false) {
  return knight_side(
      (vectors == Vectors::None ? "scalar " : "Kiln ") + name_of(troop) + (keeps_bounds ? " bounded" : ""), troop,
      [=](Knights knights) { return animate_in_kiln(std::move(knights), vectors, keeps_bounds); });
}

}  // namespace

std::vector<Comparison> animation_comparisons(const std::filesystem::path& corpus, std::size_t entities) {
  const Troop plain{.model = corpus / "kits/kaykit-adventurers/Characters/gltf/Knight.glb",
                    .count = std::max<std::size_t>(entities / 1000, 40)};
  std::vector<Comparison> comparisons;
  for (const bool fades : {false, true}) {
    for (const bool hides_joints : {true, false}) {
      const Troop troop{plain.model, plain.count, hides_joints, fades};
      const std::string name = "knights/" + name_of(troop);
      const Side kiln = kiln_knights(troop, Vectors::Widest);
      const Side glm = knight_side(fades ? "GLM fading" : "GLM", troop, animate_by_track);
      comparisons.push_back({name + "_scalar", kiln_knights(troop, Vectors::None), kiln});
      comparisons.push_back({name + "_glm", glm, kiln, std::nullopt, 1e-5});
    }
  }
  const Troop exposed{plain.model, plain.count, true};
  comparisons.push_back({"knights/bounded_scalar", kiln_knights(exposed, Vectors::None, true),
                         kiln_knights(exposed, Vectors::Widest, true)});
  return comparisons;
}

}  // namespace kiln::bench
