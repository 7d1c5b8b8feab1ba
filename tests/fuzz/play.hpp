// Uses content as a game and the tools would. What returns a bool says whether there was no error.
#pragma once

#include "fuzz/file_map.hpp"
#include "kiln/world.hpp"

namespace kiln::fuzz {

// Verifies it, and reads its blobs. Then for its first scenes: loads, runs frames, dumps, changes, saves, restores,
// spawns, streams and unloads. What passes Content::verify() must also keep the store's invariants.
bool play(const Result<Content>& content);

// Only as far as the dump, which is several times as quick.
bool play_briefly(const Result<Content>& content);

// Whether they have no errors. Requires that what they bake to passes all that, unless it has been seen before.
bool bake_and_play(const FileMap& sources);

// The parts of that which the target for saves needs too.
World make_world();
void run_frames(World& world);
void read_components(World& world);
void change_entities(World& world, const Content& content);

}  // namespace kiln::fuzz
