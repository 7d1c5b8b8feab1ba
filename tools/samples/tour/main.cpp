// The examples of the README and of docs/runtime.md. Run it in a folder where the README's scene is baked.
#include <iostream>
#include <kiln/assets.hpp>
#include <kiln/components.hpp>
#include <kiln/schedule.hpp>

#include "game.hpp"

namespace {

int fail(const kiln::Error& error) {
  std::cerr << error.message << '\n';
  return 1;
}

int look_around(const kiln::Content& content) {
  kiln::ThreadPool threads;
  kiln::World world({.executor = &threads, .log = [](std::string_view message) { std::cerr << message << '\n'; }});
  const auto keep = world.load(content, "keep.scene.json");
  if (!keep) return fail(keep.error());

  const kiln::Entity gate = world.find(*keep, "gate");
  const float before = world.get<game::Health>(gate)->hp;  // read in place, from the file
  world.write<game::Health>(gate)->hp = before - 10;       // copies this chunk's Health column, once

  float total = 0;
  world.each([&](const game::Health& health) { total += health.hp; });

  kiln::Query moved;
  moved.changed<kiln::WorldTransform>().without<kiln::Parent>();
  std::size_t roots = 0;
  world.each(moved, [&](std::span<const kiln::WorldTransform> transforms) { roots += transforms.size(); });

  const kiln::Mesh mesh = world.blob<kiln::Mesh>(world.get<kiln::MeshInstance>(gate)->mesh);
  if (!mesh) return fail({kiln::ErrorCode::NotFound, "the gate has no mesh"});
  std::uint32_t vertices = 0;
  for (const kiln::MeshPrimitive primitive : mesh.primitives()) vertices += primitive.vertex_count();

  std::cout << "damaged to " << total << ", roots " << roots << ", vertices " << vertices << '\n';
  return 0;
}

}  // namespace

int main() {
  auto content = kiln::Content::open("baked");
  if (!content) return fail(content.error());

  kiln::World world;
  auto keep = world.load(*content, "keep.scene.json");
  if (!keep) return fail(keep.error());

  kiln::Schedule schedule = kiln::builtin_systems();
  schedule.add("regenerate", [](game::Health& health, const game::Regen& regen, kiln::Time time) {
    health.hp += regen.rate * time.delta;
  });
  schedule.run(world, 0.5F);

  std::cout << "healed to " << world.get<game::Health>(world.find("gate"))->hp << '\n';
  return look_around(*content);
}
