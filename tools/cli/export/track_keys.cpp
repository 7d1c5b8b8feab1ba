#include "export/track_keys.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace kiln::cli {
namespace {

std::size_t rows_per_key(Interpolation interpolation) {
  return interpolation == Interpolation::Cubic ? 3 : 1;
}

// Without its tangents.
std::span<float> value_at(TrackKeys& keys, std::size_t key) {
  const std::size_t rows = rows_per_key(keys.interpolation);
  return std::span(keys.values).subspan((key * rows + rows / 2) * keys.width, keys.width);
}

bool is_sound_group(TrackGroup group, std::size_t target_count) {
  if (group.path() > TrackPath::Weights || group.interpolation() > Interpolation::Cubic) return false;
  const std::size_t width = group.width();
  if (group.path() != TrackPath::Weights && width != (group.path() == TrackPath::Rotation ? 4 : 3)) return false;
  const std::size_t rows = group.times().size() * rows_per_key(group.interpolation());
  return rows != 0 && group.values().size() % rows == 0 &&
         group.values().size() / rows == width * group.targets().size() &&
         std::ranges::all_of(group.targets(), [&](std::uint32_t target) { return target < target_count; });
}

// Two keys at one time are a jump, which glTF can only come close to.
void separate_times(std::vector<float>& times) {
  float earliest = 0;
  for (float& time : times) {
    time = std::max(time, earliest);
    earliest = std::max(std::nextafter(time, std::numeric_limits<float>::max()), std::numeric_limits<float>::min());
  }
}

// Those that are only rounded keep their bits.
void normalize_rotations(TrackKeys& keys) {
  constexpr double kRounding = 1e-5;
  for (std::size_t key = 0; key < keys.times.size(); ++key) {
    const std::span<float> rotation = value_at(keys, key);
    double square = 0;
    for (const double number : rotation) square += number * number;
    if (square == 0) {
      rotation[3] = 1;
    } else if (std::abs(square - 1) > kRounding) {
      for (float& number : rotation) number = static_cast<float>(number / std::sqrt(square));
    }
  }
}

}  // namespace

bool has_sound_tracks(Clip clip) {
  return std::ranges::all_of(clip.groups(),
                             [&](TrackGroup group) { return is_sound_group(group, clip.targets().size()); });
}

TrackKeys keys_of(TrackGroup group, std::size_t track) {
  const std::span<const float> times = group.times();
  TrackKeys keys{group.path(), group.interpolation(), group.width(), {times.begin(), times.end()}};
  for (std::size_t row = 0; row < times.size() * rows_per_key(keys.interpolation); ++row) {
    const auto value = group.values().subspan((row * group.targets().size() + track) * keys.width, keys.width);
    keys.values.insert(keys.values.end(), value.begin(), value.end());
  }
  separate_times(keys.times);
  if (keys.path == TrackPath::Rotation) normalize_rotations(keys);

  // A glTF spline needs two keys.
  if (keys.interpolation == Interpolation::Cubic && times.size() == 1) {
    const std::span<float> value = value_at(keys, 0);
    keys.values = std::vector(value.begin(), value.end());
    keys.interpolation = Interpolation::Step;
  }
  return keys;
}

void hold_until(TrackKeys& keys, float time) {
  if (time <= keys.times.back()) return;
  const std::size_t last = keys.times.size() - 1;
  if (keys.interpolation == Interpolation::Cubic) std::ranges::fill(std::span(keys.values).last(keys.width), 0.0F);
  keys.times.push_back(time);
  keys.values.resize(keys.values.size() + rows_per_key(keys.interpolation) * keys.width);
  std::ranges::copy(value_at(keys, last), value_at(keys, last + 1).begin());
}

void subtract_from_positions(TrackKeys& keys, Vec3 origin) {
  for (std::size_t key = 0; key < keys.times.size(); ++key) {
    const std::span<float> position = value_at(keys, key);
    for (int axis = 0; axis < 3; ++axis) position[static_cast<std::size_t>(axis)] -= origin[axis];
  }
}

void fit_to_weights(TrackKeys& keys, std::span<const float> weights) {
  const std::size_t rows = keys.times.size() * rows_per_key(keys.interpolation);
  const std::size_t shared = std::min(keys.width, weights.size());
  TrackKeys fitted{keys.path, keys.interpolation, weights.size(), keys.times,
                   std::vector<float>(rows * weights.size())};
  for (std::size_t key = 0; key < keys.times.size(); ++key) std::ranges::copy(weights, value_at(fitted, key).begin());
  for (std::size_t row = 0; row < rows; ++row) {
    std::copy_n(keys.values.data() + row * keys.width, shared, fitted.values.data() + row * fitted.width);
  }
  keys = std::move(fitted);
}

}  // namespace kiln::cli
