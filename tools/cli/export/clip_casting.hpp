// Decides which animations an export has, and which rigs each of them moves.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "export/rig_nodes.hpp"
#include "kiln/content.hpp"
#include "kiln/world.hpp"

namespace kiln::cli {

// glTF needs a channel for each track of each clip of each instance: 9 million for a thousand characters. So a model's
// clips move only this many of its instances. The clip of an Animator always moves its rig.
inline constexpr std::size_t kMostInstancesWithAllClips = 16;

struct CastClip {
  Asset clip;
  std::string_view name;
  std::vector<const RigNodes*> rigs;
};

struct ClipCasting {
  std::vector<CastClip> clips;  // each model's, in its file's order; then those that only Animators name
  std::size_t rigs_over_limit = 0;
};

// Earlier rigs come first in every respect.
ClipCasting cast_clips(std::span<const RigNodes* const> rigs, const World& world, const Content& content);

}  // namespace kiln::cli
