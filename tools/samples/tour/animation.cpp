// The examples of docs/animation.md.
#include <algorithm>
#include <cmath>
#include <kiln/animation.hpp>
#include <kiln/clips.hpp>
#include <kiln/world.hpp>

#include "pages.hpp"

namespace {

void bow(kiln::World& world, kiln::Schedule& schedule, kiln::Entity guard) {
  const auto ids = world.blob<kiln::Skeleton>(world.get<kiln::Rig>(guard)->skeleton).ids();
  const auto chest = std::distance(ids.begin(), std::find(ids.begin(), ids.end(), "chest"));
  schedule.add("bow", {.phase = kiln::Phase::Derive, .after = {"animation"}, .before = {"attachments"}},
               [=](kiln::Lookup<kiln::JointPose> poses) {
                 poses.buffer(guard)[chest].rotation = {0.6F, 0, 0, 0.8F};
               });
}

void draw(const kiln::MeshInstance& /*drawn*/, int lod, std::span<const kiln::JointMatrix> joints) {
  std::cout << "draws level " << lod << " with " << joints.size() << " joints\n";
}

void draw_skins(kiln::World& world) {
  world.each([](const kiln::MeshInstance& drawn, const kiln::InView& view, const kiln::Skinned& skin,
                kiln::Lookup<const kiln::JointMatrix> rigs) {
    const std::span<const kiln::JointMatrix> joints = rigs.buffer(skin.rig);
    draw(drawn, view.lod, joints.subspan(skin.first_joint, skin.joint_count));
  });
}

long centimetres_ahead(const kiln::World& world, std::string_view id) {
  return std::lround(100 * world.get<kiln::WorldTransform>(world.find(id))->position.z);
}

}  // namespace

int animation_page() {
  const auto content = kiln::Content::open("baked");
  if (!content) return fail(content.error());
  kiln::World world;
  const auto post = world.load(*content, "post.scene.json");
  if (!post) return fail(post.error());
  kiln::Schedule schedule = kiln::builtin_systems();

  const kiln::Entity guard = world.find("guard");
  kiln::play(*world.write<kiln::Animator>(guard), kiln::Asset::of("models/guard.glb#clip:Salute"), /*fade=*/0.25F,
             /*loop=*/false);
  schedule.run(world, 1);
  std::cout << "the torch is " << centimetres_ahead(world, "torch") << " cm ahead\n";

  bow(world, schedule, guard);
  const kiln::Result<> ran = schedule.run(world, 1);
  if (!ran) return fail(ran.error());
  std::cout << "and " << centimetres_ahead(world, "torch") << " cm in a bow\n";

  draw_skins(world);
  return exit_status(world.status());
}
