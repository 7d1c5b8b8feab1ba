// What a World is made of, for the runtime's own systems.
#pragma once

#include <memory>
#include <utility>

#include "ecs/store.hpp"
#include "kiln/arena.hpp"
#include "kiln/world.hpp"
#include "world/access_checker.hpp"
#include "world/editor.hpp"
#include "world/scenes.hpp"

namespace kiln::detail {

struct WorldState {
  explicit WorldState(WorldOptions options)
      : store(std::make_shared<Store>(std::move(options.log), options.memory)),
        executor(options.executor),
        checker(options.check_access ? std::make_unique<AccessChecker>() : nullptr) {}

  // Frees what a structural change has left unused, which the change itself may still have been looking at.
  void tidy() {
    if (store->entities().has_spent()) scenes.free_spent_batches();
    if (store->tables().wants_sweep()) store->tables().sweep();
  }

  std::shared_ptr<Store> store;  // shared only so that a cache can tell when its world has gone
  Executor* executor;
  std::unique_ptr<AccessChecker> checker;  // null unless access is checked
  Time time;
  bool in_frame = false;
  Arena arena{&store->pool()};
  Editor editor{*store};
  Scenes scenes{*store, editor};
  Commands commands;  // for each() without a query
  std::pmr::vector<ComponentValue> played_values{&store->pool()};
};

}  // namespace kiln::detail
