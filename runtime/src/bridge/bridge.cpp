#include "kiln/bridge.hpp"

#include "bridge/bridge_state.hpp"
#include "bridge/misuse.hpp"
#include "bridge/module_order.hpp"

namespace kiln {
namespace {

Result<> check_may_exchange(const detail::BridgeState& bridge) {
  if (bridge.has_lost_its_world())
    return Error{ErrorCode::Misuse, "the world was replaced under its bridge: clear() it instead"};
  const detail::WorldState& world = detail::state_of(bridge.world);
  const auto refuse = [&](const char* why) { return world.store->reporter().keep({ErrorCode::Misuse, why}); };
  if (bridge.is_second) return refuse("the world had a bridge already");
  if (bridge.is_exchanging || world.in_frame || world.listeners_running != 0 || world.store->is_iterating())
    return refuse("a bridge cannot run inside a handler, a listener, a system or each()");
  return {};
}

}  // namespace

Bridge::Bridge(World& world, Schedule& schedule) : Port(std::make_unique<detail::BridgeState>(world, schedule)) {
  handle([](Commands commands, World& changed) { changed.apply(commands); });
}

Result<> Bridge::install(const std::vector<Module>& modules) {
  const auto order = detail::order_modules(modules, state_->modules);
  if (!order) return order.error();
  detail::WorldState& world = detail::state_of(state_->world);
  if (!world.editor.may_change()) return state_->world.status();
  for (const Module* module : *order) state_->modules.insert(module->name);
  for (const Module* module : *order) {
    for (const ComponentLayout* layout : module->components) world.store->declared_type(*layout);
    if (module->systems) module->systems(state_->schedule);
    if (module->bridge) module->bridge(*this);
  }
  return state_->world.status();
}

Result<> Bridge::run(float delta, Timeline* timeline) {
  if (Result<> allowed = check_may_exchange(*state_); !allowed) return allowed;
  const Timeline::Clock::time_point begin = Timeline::Clock::now();
  if (Result<> exchanged = exchange(); state_->has_lost_its_world()) return exchanged;
  if (timeline != nullptr) timeline->add("bridge", begin);
  return state_->schedule.run(state_->world, delta, timeline);
}

Result<> Bridge::exchange() {
  if (Result<> allowed = check_may_exchange(*state_); !allowed) return allowed;
  state_->is_exchanging = true;
  state_->subscribers.deliver();
  state_->inputs.pull();
  state_->commands.apply(state_->world);
  state_->is_exchanging = false;
  if (state_->has_lost_its_world()) return check_may_exchange(*state_);
  state_->inputs.write(detail::state_of(state_->world));
  return state_->world.status();
}

const World& Bridge::world() const {
  return state_->world;
}

void Bridge::provide(const detail::TypeTag& type, std::shared_ptr<const void> implementation) {
  if (state_->interfaces.contains(&type))
    return report_misuse(state_->world, "the interface ", type, " is provided already");
  state_->interfaces[&type] = std::move(implementation);
}

void Bridge::handle(const detail::TypeTag& type, std::function<Result<>(void*, World&)> handler) {
  state_->commands.handle(type, std::move(handler), state_->world);
}

}  // namespace kiln
