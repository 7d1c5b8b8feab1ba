#include "systems/bound_clip.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "systems/kernels.hpp"

namespace kiln::detail {
namespace {

constexpr std::size_t kUnbound = SIZE_MAX;

// glTF's appendix C. A key is three rows of `size` floats: in-tangents, values and out-tangents.
void hermite(const float* key, std::size_t size, float interval, float t, float* out) {
  const float square = t * t;
  const float cube = square * t;
  const float weights[] = {2 * cube - 3 * square + 1, interval * (cube - 2 * square + t), interval * (cube - square),
                           3 * square - 2 * cube};
  for (std::size_t i = 0; i < size; ++i) {
    out[i] = weights[0] * key[size + i] + weights[1] * key[2 * size + i] + weights[2] * key[3 * size + i] +
             weights[3] * key[4 * size + i];
  }
}

void normalize_quats(const float* from, std::size_t count, Quat* to) {
  for (std::size_t i = 0; i < count; ++i, from += 4) {
    const float length = std::sqrt(from[0] * from[0] + from[1] * from[1] + from[2] * from[2] + from[3] * from[3]);
    to[i] = length > 0 ? Quat{from[0] / length, from[1] / length, from[2] / length, from[3] / length} : Quat();
  }
}

template <std::size_t Width>
void scatter_as(std::span<const std::size_t> slots, const float* row, float* pose) {
  for (std::size_t track = 0; track < slots.size(); ++track) {
    if (slots[track] != kUnbound) std::memcpy(pose + slots[track], row + track * Width, Width * sizeof(float));
  }
}

}  // namespace

bool BoundClip::bind(Clip clip, const SkeletonView& skeleton) {
  const auto* rest = reinterpret_cast<const float*>(skeleton.rest.data());
  base_.assign(rest, rest + skeleton.rest.size() * kTransformFloats);
  base_.insert(base_.end(), skeleton.weights.begin(), skeleton.weights.end());
  driven_.assign(skeleton.nodes.size(), 0);
  groups_.clear();
  slots_.clear();
  row_size_ = 0;
  duration_ = clip.duration();
  match(clip.targets(), skeleton);
  const BlobList<TrackGroup> groups = clip.groups();
  return std::all_of(groups.begin(), groups.end(), [&](TrackGroup group) { return add_group(group, skeleton); });
}

void BoundClip::match(std::span<const std::uint64_t> targets, const SkeletonView& skeleton) {
  nodes_.assign(targets.size(), kUnbound);
  std::size_t target = 0;
  for (const std::uint32_t node : skeleton.by_key) {
    const std::uint64_t key = skeleton.nodes[node].key;
    while (target < targets.size() && targets[target] < key) ++target;
    if (target < targets.size() && targets[target] == key) nodes_[target] = node;
  }
}

bool BoundClip::add_group(TrackGroup written, const SkeletonView& skeleton) {
  static constexpr std::size_t kWidths[] = {3, 4, 3};
  static constexpr std::size_t kOffsets[] = {0, 3, 7};
  const std::span<const std::uint32_t> targets = written.targets();
  const Group group{written.path(), written.interpolation(), written.width(),        targets.size(),
                    slots_.size(),  written.times(),         written.values().data()};
  const auto path = static_cast<std::size_t>(group.path);
  const bool is_cubic = group.interpolation == Interpolation::Cubic;
  const std::size_t rows = group.times.size() * (is_cubic ? 3 : 1);
  if (group.path > TrackPath::Weights || (group.path != TrackPath::Weights && group.width != kWidths[path]))
    return false;
  if (rows == 0 || group.width * group.tracks != written.values().size() / rows) return false;

  for (const std::uint32_t target : targets) {
    if (target >= nodes_.size()) return false;
    const std::size_t node = nodes_[target];
    std::size_t& slot = slots_.emplace_back(kUnbound);
    if (node == kUnbound) continue;
    if (group.path != TrackPath::Weights) {
      slot = node * kTransformFloats + kOffsets[path];
    } else if (skeleton.nodes[node].weight_count == group.width) {
      slot = skeleton.nodes.size() * kTransformFloats + skeleton.nodes[node].first_weight;
    }
    if (slot != kUnbound) driven_[node] |= bit_of(group.path);
  }
  if (rows == 1) {
    scatter(group, group.values, base_.data());
  } else {
    groups_.push_back(group);
    row_size_ = std::max(row_size_, group.width * group.tracks);
  }
  return true;
}

void BoundClip::sample(float time, float* pose, float* row) const {
  std::ranges::copy(base_, pose);
  for (const Group& group : groups_) scatter(group, row_at(group, time, row), pose);
}

// Either `row`, or one of the blob's own.
const float* BoundClip::row_at(const Group& group, float time, float* row) {
  const std::size_t size = group.width * group.tracks;
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(group.times, time) - group.times.begin());
  const std::size_t key = next == 0 ? 0 : next - 1;
  const bool is_between = next != 0 && next != group.times.size() && time > group.times[key];
  const float interval = is_between ? group.times[next] - group.times[key] : 1;
  const float t = (time - group.times[key]) / interval;

  if (group.interpolation == Interpolation::Cubic) {
    const float* values = group.values + (3 * key + 1) * size;
    if (is_between) hermite(values - size, size, interval, t, row);
    if (is_between) values = row;
    if (group.path != TrackPath::Rotation) return values;
    normalize_quats(values, group.tracks, reinterpret_cast<Quat*>(row));
    return row;
  }
  const float* values = group.values + key * size;
  if (!is_between || group.interpolation == Interpolation::Step) return values;
  if (group.path == TrackPath::Rotation) {
    const auto* from = reinterpret_cast<const Quat*>(values);
    mix_rotations(from, from + group.tracks, t, reinterpret_cast<Quat*>(row), group.tracks);
  } else {
    for (std::size_t i = 0; i < size; ++i) row[i] = values[i] + (values[size + i] - values[i]) * t;
  }
  return row;
}

void BoundClip::scatter(const Group& group, const float* row, float* pose) const {
  const auto slots = std::span(slots_).subspan(group.first_slot, group.tracks);
  if (group.width == 3) return scatter_as<3>(slots, row, pose);
  if (group.width == 4) return scatter_as<4>(slots, row, pose);
  for (std::size_t track = 0; track < slots.size(); ++track) {
    if (slots[track] != kUnbound) std::copy_n(row + track * group.width, group.width, pose + slots[track]);
  }
}

}  // namespace kiln::detail
