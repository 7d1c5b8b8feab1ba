#include "knights.hpp"

#include <fmt/core.h>

#include <fstream>
#include <glm/geometric.hpp>

#include "kiln/baker/bake.hpp"
#include "kiln/clips.hpp"

namespace kiln::bench {
namespace {

std::filesystem::path bake_knights(const Bakery& bakery, const Troop& troop) {
  const std::filesystem::path folder = bakery.folder() / fmt::format("knights-{}-{}", troop.count, troop.hides_joints);
  if (std::filesystem::exists(folder)) return folder / "baked";

  const std::filesystem::path project = folder / "source";
  std::filesystem::create_directories(project);
  std::filesystem::copy_file(troop.model, project / "knight.glb");
  std::ofstream(project / "kiln.json") << fmt::format(
      R"({{"kiln": 1, "import": [{{"match": "**", "textures": "none"{}}}]}})",
      troop.hides_joints ? R"(, "expose_joints": ["handslot.*"])" : "");
  std::string entities;
  for (std::size_t number = 0; number < troop.count; ++number) {
    entities += fmt::format(
        R"("{}": {{"from": "knight.glb", "components": {{"Animator": {{}}, "Transform": {{"euler": [0, {}, 0]}}}}}},)",
        id_of(number), number % 360);
  }
  std::ofstream(project / kScene) << fmt::format(R"({{"kiln": 1, "entities": {{{}}}}})", entities);

  const baker::BakeReport report = baker::bake({.selection = {.inputs = {project}}, .output = folder / "baked"});
  if (!report.ok) throw std::runtime_error(baker::to_text(report.diagnostics.at(0)));
  return folder / "baked";
}

}  // namespace

// They all stand at the origin, so that no large position hides a wrong pose in the digest.
Knights load_knights(Bakery& bakery, const Troop& troop) {
  Knights knights;
  World& world = knights.world;
  check(world.load(check(Content::open(bake_knights(bakery, troop))), kScene));
  for (std::size_t number = 0; number < troop.count; ++number) {
    const Entity knight = knights.instances.emplace_back(world.find(id_of(number)));
    const std::span<const Asset> clips = world.blob<ClipList>(world.get<Rig>(knight)->clips).clips();
    const float time = static_cast<float>(number % 97) / 97;
    Animator animator{.clip = clips[number * 31 % clips.size()], .time = time};
    if (troop.fades) {
      animator.from_clip = clips[(number * 17 + 1) % clips.size()];
      animator.from_time = 1 - time;
      animator.fade = 2;
      animator.faded = time;
    }
    *world.write<Animator>(knight) = animator;
  }
  return knights;
}

}  // namespace kiln::bench
