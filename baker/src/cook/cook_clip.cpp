#include "cook/cook_clip.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <tuple>

#include "schema/rotation.hpp"

namespace kiln::baker {
namespace {

struct CookedTrack {
  std::uint32_t target = 0;
  std::vector<float> values;
};

// Ordered by content, so that the order of a file's channels changes no byte.
using GroupKey = std::tuple<TrackPath, Interpolation, std::uint32_t, std::vector<float>>;

void normalize_rotations(std::vector<float>& values) {
  for (std::size_t at = 0; at < values.size(); at += 4) {
    const Quat unit = normalized({values[at], values[at + 1], values[at + 2], values[at + 3]}).value_or(Quat());
    std::memcpy(&values[at], &unit, sizeof unit);
  }
}

bool is_constant(const RawTrack& track, std::span<const float> values) {
  if (track.interpolation == Interpolation::Cubic) return false;
  return std::equal(values.begin() + track.width, values.end(), values.begin());
}

TrackGroup::Draft interleave(const GroupKey& key, std::vector<CookedTrack>& tracks) {
  const auto& [path, interpolation, width, times] = key;
  std::ranges::sort(tracks, {}, &CookedTrack::target);
  TrackGroup::Draft group{.path = path, .interpolation = interpolation, .width = width, .times = times};
  const std::size_t rows = tracks[0].values.size() / width;
  group.values.resize(rows * tracks.size() * width);
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    group.targets.push_back(tracks[track].target);
    for (std::size_t row = 0; row < rows; ++row) {
      std::copy_n(&tracks[track].values[row * width], width, &group.values[(row * tracks.size() + track) * width]);
    }
  }
  return group;
}

}  // namespace

std::optional<Clip::Draft> cook_clip(const RawClip& clip, std::span<const std::uint64_t> keys, float scale) {
  Clip::Draft cooked{.duration = clip.duration};
  for (const RawTrack& track : clip.tracks) cooked.targets.push_back(keys[track.node]);
  std::ranges::sort(cooked.targets);
  cooked.targets.erase(std::unique(cooked.targets.begin(), cooked.targets.end()), cooked.targets.end());

  std::map<GroupKey, std::vector<CookedTrack>> groups;
  for (const RawTrack& track : clip.tracks) {
    std::vector<float> values = to_floats(track.values);
    if (track.path == TrackPath::Position && scale != 1) {
      for (float& value : values) value *= scale;
      if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) return std::nullopt;
    }
    // A cubic curve is normalised where it is sampled, as glTF says.
    if (track.path == TrackPath::Rotation && track.interpolation != Interpolation::Cubic) normalize_rotations(values);
    const bool has_one_key = is_constant(track, values);
    if (has_one_key) values.resize(track.width);
    const auto target = std::ranges::lower_bound(cooked.targets, keys[track.node]) - cooked.targets.begin();
    groups[{track.path, track.interpolation, track.width, has_one_key ? std::vector<float>{0} : to_floats(track.times)}]
        .push_back({static_cast<std::uint32_t>(target), std::move(values)});
  }
  for (auto& [key, tracks] : groups) cooked.groups.push_back(interleave(key, tracks));
  return cooked;
}

}  // namespace kiln::baker
