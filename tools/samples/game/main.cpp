// Loads the scene that the build has baked, and runs a system on the components that the build has generated.
#include <iostream>
#include <kiln/world.hpp>

#include "game.hpp"

namespace {

int fail(const kiln::Error& error) {
  std::cerr << error.message << '\n';
  return 1;
}

}  // namespace

int main() {
  const auto content = kiln::Content::open(BAKED_FOLDER);
  if (!content) return fail(content.error());

  kiln::World world;
  const auto keep = world.load(*content, "keep.scene.json");
  if (!keep) return fail(keep.error());

  kiln::Schedule schedule = kiln::builtin_systems();
  schedule.add("regenerate", [](game::Health& health, const game::Regen& regen, kiln::Time time) {
    health.hp += regen.rate * time.delta;
  });
  for (int frame = 0; frame < 64; ++frame) {
    if (const kiln::Result<> ran = schedule.run(world, 1.0F / 32); !ran) return fail(ran.error());
  }

  const kiln::Entity cart = world.find(*keep, "cart");
  std::cout << "the cart has " << world.get<game::Health>(cart)->hp
            << " hp, and is at x = " << world.get<kiln::WorldTransform>(cart)->position.x << '\n';
}
