// A clip, tied to one skeleton by the keys of its nodes. A pose is a Transform for each node, and then the morph
// weights.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kiln/clips.hpp"
#include "systems/rig_view.hpp"

namespace kiln::detail {

inline constexpr std::size_t kTransformFloats = sizeof(Transform) / sizeof(float);

constexpr std::uint8_t bit_of(TrackPath path) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(path));
}

class BoundClip {
 public:
  // An absent clip gives the rest pose. False if its sizes or indices are wrong.
  bool bind(Clip clip, const SkeletonView& skeleton);

  float duration() const { return duration_; }
  std::size_t pose_size() const { return base_.size(); }
  std::size_t row_size() const { return row_size_; }

  // For each node, a bit for each TrackPath that the clip has a track for.
  std::span<const std::uint8_t> driven() const { return driven_; }

  // Time is clamped to the keys. `row` is scratch.
  void sample(float time, float* pose, float* row) const;

 private:
  struct Group {
    TrackPath path;
    Interpolation interpolation;
    std::size_t width;
    std::size_t tracks;
    std::size_t first_slot;
    std::span<const float> times;
    const float* values;
  };

  void match(std::span<const std::uint64_t> targets, const SkeletonView& skeleton);
  bool add_group(TrackGroup written, const SkeletonView& skeleton);
  static const float* row_at(const Group& group, float time, float* row);
  void scatter(const Group& group, const float* row, float* pose) const;

  float duration_ = 0;
  std::size_t row_size_ = 0;
  std::vector<float> base_;  // the rest pose, with the tracks that have one key
  std::vector<std::uint8_t> driven_;
  std::vector<Group> groups_;       // the others
  std::vector<std::size_t> slots_;  // where each track's value goes in a pose
  std::vector<std::size_t> nodes_;  // of the clip's targets
};

}  // namespace kiln::detail
