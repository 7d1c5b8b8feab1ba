#include "kiln/port.hpp"

#include "bridge/bridge_state.hpp"

namespace kiln {

Connection& Connection::operator=(Connection&& other) noexcept {
  const Connection former(std::exchange(connected_, std::exchange(other.connected_, {})));
  return *this;
}

void Connection::end() {
  if (const auto connected = std::exchange(connected_, {}).lock()) connected->end();
}

Port::Port(std::unique_ptr<detail::BridgeState> state) : state_(std::move(state)) {}
Port::~Port() = default;

Connection Port::add_input(detail::InputSource source) {
  return Connection(state_->inputs.add(std::move(source)));
}

Connection Port::subscribe(detail::EventHandler handler, const Query& query) {
  if (state_->has_lost_its_world()) return {};
  return Connection(state_->subscribers.add(std::move(handler), query));
}

const void* Port::find(const detail::TypeTag& type) const {
  const auto found = state_->interfaces.find(&type);
  return found != state_->interfaces.end() ? found->second.get() : nullptr;
}

void Port::send(const detail::TypeTag& type, std::shared_ptr<void> command) {
  state_->commands.send(type, std::move(command));
}

}  // namespace kiln
