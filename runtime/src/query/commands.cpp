// Records commands. world/playback.cpp plays them.
#include "kiln/commands.hpp"

#include "ecs/page_ranges.hpp"

namespace kiln {

void Commands::clear() {
  commands_.clear();
  values_.clear();
  created_.clear();
  events_.clear();
}

void Commands::record(Command command, const ComponentValue& value) {
  command.layout = value.layout;
  command.size = value.bytes.size();
  commands_.push_back(command);
  values_.insert(values_.end(), value.bytes.begin(), value.bytes.end());
}

Entity Commands::record_creation(const Command& command) {
  commands_.push_back(command);
  commands_.back().entity = {static_cast<std::uint32_t>(created_.size()), detail::kStandInGeneration};
  created_.emplace_back();
  return commands_.back().entity;
}

detail::EventLog& detail::events_of(Commands& commands) {
  return commands.events_;
}

}  // namespace kiln
