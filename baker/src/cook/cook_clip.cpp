#include "cook/cook_clip.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>
#include <tuple>

#include "schema/rotation.hpp"

namespace kiln::baker {
namespace {

// A character has thousands of tracks, so their numbers share one array, and their times are read once.
struct CookedTrack {
  std::uint32_t target = 0;
  std::span<const float> values;
};

// Ordered by content, so that the order of a file's channels changes no byte.
struct GroupKey {
  TrackPath path;
  Interpolation interpolation;
  std::uint32_t width;
  const std::vector<float>* times;

  bool operator<(const GroupKey& other) const {
    const auto kind = std::tie(path, interpolation, width) <=> std::tie(other.path, other.interpolation, other.width);
    return std::is_neq(kind) ? std::is_lt(kind) : times != other.times && *times < *other.times;
  }
};

class KeyTimes {
 public:
  const std::vector<float>* of_constant() const { return &start_; }

  const std::vector<float>* of(const RawArray& times) {
    const auto [known, is_new] = read_.try_emplace({times.at(0), times.count, times.stride});
    if (is_new) known->second = to_floats(times);
    return &known->second;
  }

 private:
  std::vector<float> start_ = {0};
  std::map<std::tuple<const std::byte*, std::size_t, std::size_t>, std::vector<float>> read_;
};

void normalize_rotations(std::span<float> values) {
  // Nearly all are this close, where normalized() would change nothing.
  constexpr float kSurelyUnit = 1e-6F;
  for (std::size_t at = 0; at < values.size(); at += 4) {
    const Quat given{values[at], values[at + 1], values[at + 2], values[at + 3]};
    const float square = (given.x * given.x + given.y * given.y) + (given.z * given.z + given.w * given.w);
    if (std::abs(square - 1) <= kSurelyUnit) continue;
    const Quat unit = normalized(given).value_or(Quat());
    std::memcpy(&values[at], &unit, sizeof unit);
  }
}

bool is_constant(const RawTrack& track, std::span<const float> values) {
  if (track.interpolation == Interpolation::Cubic) return false;
  return std::equal(values.begin() + track.width, values.end(), values.begin());
}

// A width that is known when compiling saves a call for each key. Zero stands for any other.
template <std::size_t kWidth>
void interleave_values(std::span<const CookedTrack> tracks, std::size_t any_width, float* out) {
  const std::size_t width = kWidth != 0 ? kWidth : any_width;
  for (std::size_t at = 0; at < tracks[0].values.size(); at += width) {
    for (const CookedTrack& track : tracks) {
      std::memcpy(out, &track.values[at], width * sizeof(float));
      out += width;
    }
  }
}

TrackGroup::Draft interleave(const GroupKey& key, std::vector<CookedTrack>& tracks) {
  std::ranges::sort(tracks, {}, &CookedTrack::target);
  TrackGroup::Draft group{
      .path = key.path, .interpolation = key.interpolation, .width = key.width, .times = *key.times};
  group.targets.reserve(tracks.size());
  for (const CookedTrack& track : tracks) group.targets.push_back(track.target);
  group.values.resize(tracks.size() * tracks[0].values.size());
  const auto copy = key.width == 3   ? interleave_values<3>
                    : key.width == 4 ? interleave_values<4>
                                     : interleave_values<0>;
  copy(tracks, key.width, group.values.data());
  return group;
}

std::vector<std::uint64_t> targets_of(const RawClip& clip, std::span<const std::uint64_t> keys) {
  std::vector<std::uint64_t> targets;
  targets.reserve(clip.tracks.size());
  for (const RawTrack& track : clip.tracks) {
    // A node's tracks mostly follow each other.
    if (targets.empty() || targets.back() != keys[track.node]) targets.push_back(keys[track.node]);
  }
  std::ranges::sort(targets);
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  return targets;
}

}  // namespace

std::optional<Clip::Draft> cook_clip(const RawClip& clip, std::span<const std::uint64_t> keys, float scale) {
  Clip::Draft cooked{.duration = clip.duration, .targets = targets_of(clip, keys)};
  std::vector<float> numbers(std::transform_reduce(clip.tracks.begin(), clip.tracks.end(), std::size_t{0}, std::plus(),
                                                   [](const RawTrack& track) { return track.values.number_count(); }));
  std::span<float> unused = numbers;
  KeyTimes times;
  std::map<GroupKey, std::vector<CookedTrack>> groups;
  for (const RawTrack& track : clip.tracks) {
    const std::span<float> values = unused.first(track.values.number_count());
    unused = unused.subspan(values.size());
    read_floats(track.values, values);
    if (track.path == TrackPath::Position && scale != 1) {
      for (float& value : values) value *= scale;
      if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) return std::nullopt;
    }
    // A cubic curve is normalised where it is sampled, as glTF says.
    if (track.path == TrackPath::Rotation && track.interpolation != Interpolation::Cubic) normalize_rotations(values);
    const bool has_one_key = is_constant(track, values);
    const auto target = std::ranges::lower_bound(cooked.targets, keys[track.node]) - cooked.targets.begin();
    groups[{track.path, track.interpolation, track.width, has_one_key ? times.of_constant() : times.of(track.times)}]
        .push_back({static_cast<std::uint32_t>(target), has_one_key ? values.first(track.width) : values});
  }
  cooked.groups.reserve(groups.size());
  for (auto& [key, tracks] : groups) cooked.groups.push_back(interleave(key, tracks));
  return cooked;
}

}  // namespace kiln::baker
