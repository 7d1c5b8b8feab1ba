// How sections come into a world and go, with their differences, ties and listeners.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "journal/recall.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {

// An error inside a system or a listener. `action` completes "cannot ...".
Result<> may_move_sections(WorldState& state, std::string_view action);

// An instance with no section.
Result<LoadedScene*> open_scene(WorldState& state, const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                                const LoadOptions& options);

struct Arrival {
  Section* section = nullptr;
  Recalled recalled;
};

// Stages them and adds them to the scene, or none.
Result<std::vector<Arrival>> stage_sections(WorldState& state, LoadedScene& scene,
                                            std::span<const format::SectionEntry* const> entries);

// They are staged, and in their scenes. Unless it `publishes_assets`, the caller has.
void enter_sections(WorldState& state, std::span<Arrival> arrivals, bool publishes_assets);

void tell_of_section(WorldState& state, SectionEvent::Kind kind, Section& section);

enum class Stay {
  Played,
  Replaced,   // by a hot reload, which keeps the state of any copy
  Forgotten,  // with all else, by World::clear()
  Passing,    // only to bring back detached entities: the journal still holds, and the game has nothing to clean up
};

// Remembers them, takes them out of the world and their scenes, and frees them. Stagers must be paused.
void remove_sections(WorldState& state, std::span<const std::shared_ptr<Section>> sections, Stay stay);

// Takes one out as it is, for another thread to remember. Gives what its handles of other entities mean, sorted.
using Meanings = std::vector<std::pair<Entity, Reference>>;
Meanings hand_over(WorldState& state, LoadedScene& scene, Section& section);

Result<Instance> load_scene(WorldState& state, const std::shared_ptr<const Catalog>& catalog, std::string_view name,
                            const LoadOptions& options);
void unload_scenes(WorldState& state, std::span<LoadedScene* const> scenes, Stay stay = Stay::Played);

}  // namespace kiln::detail
