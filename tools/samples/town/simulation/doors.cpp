#include <algorithm>
#include <kiln/shader_math.hpp>

#include <kiln/components.hpp>
#include "messages.hpp"
#include "simulation/systems.hpp"
#include "town.hpp"

namespace town {
namespace {

constexpr float kOpenDegrees = 90;
constexpr float kDegreesPerSecond = 90;
constexpr float kPulledDegrees = 40;

// A system that takes this runs only in frames that have a Touch.
struct Touchable : kiln::Aspect {
  const kiln::WorldTransform& place;
  kiln::Singleton<const Touch> touch;

  bool is_touched() const { return glm::distance(place.position, touch->position) <= touch->reach; }
};

void push_door(Door& door, Touchable leaf) {
  if (leaf.is_touched() && !door.is_barred) door.is_open = !door.is_open;
}

void pull_lever(kiln::Entity entity, Lever& lever, kiln::Transform& transform, Touchable handle,
                kiln::Lookup<Door> doors, kiln::Commands& commands, kiln::Events<LeverPulled> pulled) {
  if (!handle.is_touched() || lever.is_pulled) return;
  lever.is_pulled = true;
  transform.rotation = kiln::shader::axis_angle({1, 0, 0}, glm::radians(kPulledDegrees));
  if (auto door = doors[lever.opens]) door->is_open = true;
  // The lever may be unloaded before its far door is loaded. A created entity is in no section, and is saved.
  if (lever.signals) commands.create(Signal{lever.signals});
  pulled.emit({entity});
}

void deliver_signal(kiln::Entity entity, const Signal& signal, kiln::Links links, kiln::Lookup<Door> doors,
                    kiln::Commands& commands) {
  if (auto door = doors[links.resolve(signal.door, entity)]) {
    door->is_open = true;
    commands.destroy(entity);
  }
}

void swing_door(kiln::Entity entity, Door& door, kiln::Transform& transform, kiln::Time time,
                kiln::Events<DoorStopped> stopped) {
  const float goal = door.is_open ? kOpenDegrees : 0;
  if (door.degrees == goal) return;
  const float most = kDegreesPerSecond * time.delta;
  door.degrees = std::clamp(goal, door.degrees - most, door.degrees + most);
  transform.rotation = kiln::shader::axis_angle({0, -1, 0}, glm::radians(door.degrees));
  if (door.degrees == goal) stopped.emit({entity, door.is_open});
}

}  // namespace

void add_door_systems(kiln::Schedule& schedule) {
  schedule.add("push doors", push_door);
  schedule.add("pull levers", pull_lever);
  schedule.add("deliver signals", deliver_signal);
  schedule.add("swing doors", swing_door);
}

}  // namespace town
