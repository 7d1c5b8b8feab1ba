// How many frames to run, and how long each is.
#pragma once

#include <cstdint>
#include <optional>

namespace kiln::cli {

inline constexpr std::uint32_t kDefaultFrames = 60;
inline constexpr float kDefaultFrameSeconds = 1.0F / 60;

struct Frames {
  std::optional<std::uint32_t> count;  // what its absence means depends on the kind of run
  float seconds = kDefaultFrameSeconds;
};

}  // namespace kiln::cli
