// Changes to a world, recorded now and made later, in order. A function that takes a Commands& gets one for its lane,
// and lanes are played back in their order, so the result is the same at any thread count.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kiln/detail/event_log.hpp"
#include "kiln/detail/storage.hpp"
#include "kiln/instances.hpp"

namespace kiln {

class World;

class Commands;

namespace detail {
class Playback;
EventLog& events_of(Commands& commands);
}  // namespace detail

// Each function does what World's of that name does. A command for an entity that has gone by then does nothing.
// One Commands is for one thread at a time.
class Commands {
 public:
  // Both give a stand-in for the entity, which later commands of this buffer can take, also in a kiln.Entity field of a
  // component that a schema declares. It means nothing anywhere else.
  template <class... Values>
  Entity create(const Values&... values) {
    const Entity entity = record_creation({.kind = Kind::Create, .number = sizeof...(Values)});
    (set(entity, values), ...);
    return entity;
  }

  Entity spawn(Prefab prefab, InstanceKey key = 0) {
    return record_creation({.kind = Kind::Spawn, .number = prefab.id, .key = key});
  }

  void destroy(Entity entity) { record({.kind = Kind::Destroy, .entity = entity}); }

  template <Component T>
  void add(Entity entity) {
    record({.kind = Kind::Add, .entity = entity}, detail::default_value<T>());
  }

  template <class Value>
  void set(Entity entity, const Value& value) {
    record({.kind = Kind::Set, .entity = entity}, detail::to_value(value));
  }

  // Adds the buffer first, if the entity does not have it.
  template <Component T>
  void append(Entity entity, const T& element) {
    record({.kind = Kind::Append, .entity = entity}, detail::to_value(std::span(&element, 1)));
  }

  template <Component T>
  void remove(Entity entity) {
    record({.kind = Kind::Remove, .entity = entity}, {&layout_of<T>()});
  }

  template <Component T>
  void set_enabled(Entity entity, bool enabled) {
    static_assert(layout_of<T>().enableable, "this component is not declared (enableable)");
    record({.kind = Kind::EnableComponent, .number = enabled, .entity = entity}, {&layout_of<T>()});
  }

  void set_enabled(Entity entity, bool enabled) {
    record({.kind = Kind::EnableEntity, .number = enabled, .entity = entity});
  }
  void reparent(Entity child, Entity parent) { record({.kind = Kind::Reparent, .entity = child, .other = parent}); }

  bool empty() const { return commands_.empty() && events_.count() == 0; }

  // Keeps the memory.
  void clear();

 private:
  friend class detail::Playback;
  friend detail::EventLog& detail::events_of(Commands& commands);

  enum class Kind : std::uint8_t {
    Create,
    Spawn,
    Destroy,
    Add,
    Set,
    Append,
    Remove,
    EnableComponent,
    EnableEntity,
    Reparent
  };

  struct Command {
    Kind kind = Kind::Create;
    std::uint32_t number = 0;
    Entity entity = {};
    Entity other = {};
    InstanceKey key = 0;
    const ComponentLayout* layout = nullptr;
    std::size_t size = 0;  // of its value, which follows those of the earlier commands
  };

  void record(Command command, const ComponentValue& value = {});
  Entity record_creation(const Command& command);

  std::vector<Command> commands_;
  std::vector<std::byte> values_;
  std::vector<Entity> created_;  // what each stand-in has become
  detail::EventLog events_;      // of the same lane, which so reach the world in the same order
};

}  // namespace kiln
