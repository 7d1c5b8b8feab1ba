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

// What the baker has written must pass all that.
void require_playable(const FileMap& output);

// The parts of that which the target for saves needs too.
World make_world();
void run_frames(World& world);
void read_components(World& world);
void change_entities(World& world, const Content& content);

}  // namespace kiln::fuzz
