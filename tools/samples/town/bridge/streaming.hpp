#pragma once

#include <kiln/bridge.hpp>
#include <kiln/streamer.hpp>

namespace town {

// Keeps the cells around the player loaded, and their "night" group while the sun is down.
kiln::Module streaming_module(kiln::Streamer& streamer, kiln::Instance scene);

// Emits SectionStreamed from now on.
void announce_sections(kiln::World& world);

}  // namespace town
