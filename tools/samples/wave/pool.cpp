#include "pool.hpp"

#include <cmath>
#include <kiln/scenes.hpp>
#include <numbers>

#include <kiln/components.hpp>
#include "wave.hpp"

namespace wave {

kiln::Result<std::vector<kiln::Entity>> fill_pool(kiln::World& world, const kiln::Content& content) {
  if (const auto scene = world.load(content, "wave.scene.json"); !scene) return scene.error();
  if (!world.singleton<Pool>()) return kiln::Error{kiln::ErrorCode::NotFound, "the scene must have one Pool"};
  const Pool pool = *world.get_singleton<Pool>();
  const auto prefab = world.load_prefab(content, world.blob<kiln::Scene>(pool.cube).name());
  if (!prefab) return prefab.error();

  std::vector<kiln::Entity> cubes(pool.side * pool.side);
  world.spawn(*prefab, cubes);
  const auto offset = [&](std::size_t place) {
    return pool.spacing * (static_cast<float>(place) - static_cast<float>(pool.side - 1) / 2);
  };
  for (std::size_t index = 0; index < cubes.size(); ++index) {
    const float x = offset(index % pool.side);
    const float z = offset(index / pool.side);
    world.write<kiln::Transform>(cubes[index])->position = {x, 0, z};
    world.write<Bob>(cubes[index])->phase = 2 * std::numbers::pi_v<float> * std::hypot(x, z) / pool.wavelength;
  }
  return cubes;
}

}  // namespace wave
