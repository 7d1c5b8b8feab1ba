#include "bridge/command_queue.hpp"

#include <utility>

#include "bridge/misuse.hpp"

namespace kiln::detail {

void CommandQueue::handle(const TypeTag& type, Handler handler, World& world) {
  if (handlers_.contains(&type)) return report_misuse(world, "the command ", type, " has a handler already");
  handlers_[&type] = std::move(handler);
}

void CommandQueue::send(const TypeTag& type, std::shared_ptr<void> command) {
  const std::lock_guard lock(mutex_);
  sent_.push_back({&type, std::move(command)});
}

void CommandQueue::apply(World& world) {
  {
    const std::lock_guard lock(mutex_);
    applying_.swap(sent_);
  }
  for (const Sent& sent : applying_) {
    if (const auto handler = handlers_.find(sent.type); handler != handlers_.end()) {
      if (const Result<> done = handler->second(sent.command.get(), world); !done)
        state_of(world).store->reporter().fault(done.error());
    } else {
      report_misuse(world, "the command ", *sent.type, " was sent, and the bridge has no handler for it");
    }
  }
  applying_.clear();
}

}  // namespace kiln::detail
