// Joins a simulation, which is a World and a Schedule, to ordinary code, which gets only the Port that this is.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "kiln/port.hpp"
#include "kiln/world.hpp"

namespace kiln {

class Bridge;

// One feature of a game. All but its name is optional.
struct Module {
  std::string name = {};
  std::vector<std::string> needs = {};                  // the names of modules
  std::vector<const ComponentLayout*> components = {};  // from layouts_of(); as for World::declare()
  std::function<void(Schedule&)> systems = {};
  std::function<void(Bridge&)> bridge = {};
};

template <Component... T>
std::vector<const ComponentLayout*> layouts_of() {
  return {&layout_of<T>()...};
}

// A world has one bridge at a time. The world and the schedule must outlive it, and be neither moved nor assigned to.
// Misuse is reported as the world's own is: to its log, and in status().
class Bridge : public Port {
 public:
  Bridge(World& world, Schedule& schedule);

  // Sets each up after those that it needs, and otherwise in the order given. What it needs may be from an earlier
  // call. A missing module, a repeated name or a cycle is an error, and then none is set up.
  [[nodiscard]] Result<> install(const std::vector<Module>& modules);

  // Makes the Implementation that Port::find() gives, from a const World& and then `arguments`.
  template <class Interface, class Implementation, class... Arguments>
  void provide(Arguments&&... arguments) {
    provide(detail::kTypeTag<std::remove_cv_t<Interface>>,
            std::shared_ptr<const Interface>(
                std::make_shared<Implementation>(world(), std::forward<Arguments>(arguments)...)));
  }

  // `handler` takes one type of command and a World&, in which it may change anything. It returns nothing, or a Result
  // whose error is reported. State the Command where the handler's parameter does not.
  template <class Command = void, class Function>
  void handle(Function handler) {
    using Sent = typename detail::Subject<Command, Function>::type;
    handle(detail::kTypeTag<Sent>, [held = detail::shared(std::move(handler))](void* sent, World& world) -> Result<> {
      const auto call = [&] { return (*held)(std::move(*static_cast<Sent*>(sent)), world); };
      if constexpr (std::is_void_v<decltype(call())>) {
        call();
      } else if (const auto result = call(); !result) {
        return result.error();
      }
      return {};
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
  void handle(const detail::TypeTag& type, std::function<Result<>(void*, World&)> handler);
};

}  // namespace kiln
