// Lays a clip out for sampling: tracks with the same key times side by side, and those that never change as one key.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "import/raw_model.hpp"
#include "kiln/clips.hpp"

namespace kiln::baker {

// `keys` has each node's. Nothing if `scale` makes a position too large for a float.
std::optional<Clip::Draft> cook_clip(const RawClip& clip, std::span<const std::uint64_t> keys, float scale);

}  // namespace kiln::baker
