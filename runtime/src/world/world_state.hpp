// What a World is made of, for the runtime's own systems.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "ecs/store.hpp"
#include "kiln/world.hpp"
#include "load/loaded_scene.hpp"

namespace kiln::detail {

struct WorldState {
  std::shared_ptr<Store> store;  // shared only so that a cache can tell when its world has gone
  Executor* executor = nullptr;
  Time time;
  AssetTable assets;
  std::map<std::uint32_t, std::unique_ptr<LoadedScene>> instances;
  std::uint32_t last_instance = 0;
};

}  // namespace kiln::detail
