// Joins a simulation, which is a World and a Schedule, to ordinary code, which gets only the Port that this is.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "kiln/port.hpp"
#include "kiln/schedule.hpp"

namespace kiln {

class Bridge;

// One feature of a game. All but its name is optional.
struct Module {
  std::string name;
  std::vector<std::string> needs;                  // the names of modules
  std::vector<const ComponentLayout*> components;  // from layouts_of(); as for World::declare()
  std::function<void(Schedule&)> systems;
  std::function<void(Bridge&)> bridge;
};

template <Component... T>
std::vector<const ComponentLayout*> layouts_of() {
  return {&layout_of<T>()...};
}

// A world has one bridge at a time. The world and the schedule must outlive it, and stay where they are. Misuse is
// reported as the world's own is: to its log, and in status().
class Bridge : public Port {
 public:
  Bridge(World& world, Schedule& schedule);

  // Sets each up after those that it needs, and otherwise in the order given. What it needs may be from an earlier
  // call. A missing module, a repeated name or a cycle is an error, and then none is set up.
  Result<> install(const std::vector<Module>& modules);

  // Makes the Implementation that Port::find() gives, from a const World& and then `arguments`.
  template <class Interface, class Implementation, class... Arguments>
  void provide(Arguments&&... arguments) {
    provide(detail::kTypeTag<Interface>, std::shared_ptr<const Interface>(std::make_shared<Implementation>(
                                             world(), std::forward<Arguments>(arguments)...)));
  }

  // `handler` takes one type of command and a World&, in which it may change anything.
  template <class Function>
  void handle(Function handler) {
    using Command = detail::FirstParameter<Function>;
    handle(detail::kTypeTag<Command>, [handler = std::move(handler)](void* command, World& world) mutable {
      handler(std::move(*static_cast<Command*>(command)), world);
    });
  }

  // One frame: exchange(), and then Schedule::run().
  Result<> run(float delta, Timeline* timeline = nullptr);

  // Delivers the events since the last call, pulls the inputs, and applies the commands. Returns the world's status().
  // Call it yourself where no system is to run: while the game is paused, or after its last frame.
  Result<> exchange();

 private:
  const World& world() const;
  void provide(const detail::TypeTag& type, std::shared_ptr<const void> implementation);
  void handle(const detail::TypeTag& type, std::function<void(void*, World&)> handler);
};

}  // namespace kiln
