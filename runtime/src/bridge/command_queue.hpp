// The commands that ordinary code has sent, and the handler of each type.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "kiln/world.hpp"

namespace kiln::detail {

class CommandQueue {
 public:
  using Handler = std::function<Result<>(void* command, World& world)>;

  void handle(const TypeTag& type, Handler handler, World& world);

  // Safe from any thread.
  void send(const TypeTag& type, std::shared_ptr<void> command);

  // What the handlers send is left for the next call.
  void apply(World& world);

 private:
  struct Sent {
    const TypeTag* type;
    std::shared_ptr<void> command;
  };

  std::unordered_map<const TypeTag*, Handler> handlers_;
  std::mutex mutex_;
  std::vector<Sent> sent_;
  std::vector<Sent> applying_;
};

}  // namespace kiln::detail
