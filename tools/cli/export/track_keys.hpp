// One track of a clip, as the keys of a glTF sampler.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kiln/clips.hpp"
#include "kiln/math.hpp"

namespace kiln::cli {

struct TrackKeys {
  TrackPath path = TrackPath::Position;
  Interpolation interpolation = Interpolation::Linear;
  std::size_t width = 0;
  std::vector<float> times;   // from zero up, and all different
  std::vector<float> values;  // `width` for each key; if cubic, each has a tangent before and after it
};

// Whether its sizes and indices agree, which keys_of() relies on.
bool has_sound_tracks(Clip clip);

TrackKeys keys_of(TrackGroup group, std::size_t track);

// Repeats the last value at `time`, if that is later.
void hold_until(TrackKeys& keys, float time);

void subtract_from_positions(TrackKeys& keys, Vec3 origin);

// Gives each value as many numbers as `weights`, from which it takes any that the track lacks.
void fit_to_weights(TrackKeys& keys, std::span<const float> weights);

}  // namespace kiln::cli
