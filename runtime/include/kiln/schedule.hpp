// The systems of a frame. They run one after another, by phase and then in the order in which they were added; each
// spreads its chunks over the world's executor.
#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "kiln/query.hpp"
#include "kiln/result.hpp"
#include "kiln/world.hpp"

namespace kiln {

enum class Phase {
  Update,  // the game's systems, and built-in motion
  Derive,  // built-in world transforms
  Late,    // systems that read this frame's world transforms
};

struct SystemOptions {
  Phase phase = Phase::Update;
  Query query;
};

class Schedule {
 public:
  // `function` takes the parameters listed in kiln/query.hpp, and is then called from several threads at once. Or it
  // takes just a World&, and is then called once a frame on the caller's thread.
  template <class Function>
  void add(std::string name, SystemOptions options, Function function) {
    if constexpr (std::is_invocable_v<Function&, World&>) {
      insert({std::move(name), options.phase, std::move(function)});
    } else {
      insert({std::move(name), options.phase,
              [query = options.query, function = std::move(function)](World& world) mutable {
                world.each_parallel(query, std::as_const(function));
              }});
    }
  }

  template <class Function>
  void add(std::string name, Function function) {
    add(std::move(name), {}, std::move(function));
  }

  // In the order in which they run.
  std::vector<std::string> system_names() const;

  // One frame of `delta` seconds. Returns the world's status().
  Result<> run(World& world, float delta);

 private:
  struct System {
    std::string name;
    Phase phase;
    std::function<void(World&)> run;
  };

  void insert(System system);

  std::vector<System> systems_;
};

// "motion" moves each Transform by its Velocity. "transforms" then brings WorldTransform up to date, parents first, in
// the chunks where something changed.
Schedule builtin_systems();

}  // namespace kiln
