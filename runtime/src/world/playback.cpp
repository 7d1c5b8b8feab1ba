// Makes the changes that a Commands has recorded.
#include "kiln/commands.hpp"
#include "kiln/detail/unaligned.hpp"
#include "world/world_state.hpp"

namespace kiln {
namespace detail {

class Playback {
 public:
  Playback(WorldState& state, Commands& commands)
      : state_(state), commands_(commands), next_value_(commands.values_.data()) {}

  void run() {
    state_.events.take(commands_.events_);
    for (next_ = 0; next_ < commands_.commands_.size();) play(commands_.commands_[next_++]);
  }

 private:
  using Command = Commands::Command;
  using Kind = Commands::Kind;

  Entity real(Entity entity) const {
    if (entity.generation != kStandInGeneration) return entity;
    return entity.index < commands_.created_.size() ? commands_.created_[entity.index] : Entity();
  }

  // With the stand-ins in it replaced.
  ComponentValue value_of(const Command& command) {
    const std::span<std::byte> bytes(std::exchange(next_value_, next_value_ + command.size), command.size);
    const ComponentType* type = commands_.created_.empty() ? nullptr : state_.store->declared_type(*command.layout);
    for (const FieldPlace& field : type != nullptr ? type->references : std::span<const FieldPlace>()) {
      for (std::size_t at = field.offset; at < bytes.size(); at += command.layout->size)
        store(&bytes[at], real(load<Entity>(&bytes[at])));
    }
    return {command.layout, bytes};
  }

  void play(const Command& command) {
    Editor& editor = state_.editor;
    const Entity entity = real(command.entity);
    switch (command.kind) {
      case Kind::Create:
        state_.played_values.clear();
        for (std::uint32_t value = 0; value < command.number; ++value)
          state_.played_values.push_back(value_of(commands_.commands_[next_++]));
        editor.create({&commands_.created_[command.entity.index], 1}, state_.played_values);
        break;
      case Kind::Spawn:
        state_.scenes.spawn({command.number}, {&commands_.created_[command.entity.index], 1}, command.key);
        break;
      case Kind::Destroy:
        editor.destroy(entity);
        break;
      case Kind::Add:
      case Kind::Set:
        editor.put(entity, value_of(command), command.kind == Kind::Set);
        break;
      case Kind::Append:
        editor.append(entity, value_of(command));
        break;
      case Kind::Remove:
        editor.take_away(entity, *command.layout);
        break;
      case Kind::EnableComponent:
        set_enabled(*state_.store, find_cell(*state_.store, entity, *command.layout), command.number != 0, kWritingNow);
        break;
      case Kind::EnableEntity:
        editor.set_enabled(entity, command.number != 0);
        break;
      case Kind::Reparent:
        if (real(command.other) || !command.other) editor.reparent(entity, real(command.other));
        break;
    }
    state_.tidy();
  }

  WorldState& state_;
  Commands& commands_;
  std::byte* next_value_;
  std::size_t next_ = 0;
};

}  // namespace detail

void World::apply(Commands& commands) {
  if (commands.empty()) return;
  if (state_->editor.may_change()) detail::Playback(*state_, commands).run();
  commands.clear();
}

}  // namespace kiln
