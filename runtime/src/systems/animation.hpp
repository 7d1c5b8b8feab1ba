// The system that plays Animators. It writes only what the clips have tracks for, into JointPose and into the nodes'
// Transform and MorphWeight; what a clip has let go of returns to rest. It also gives each rig its first JointPose.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "systems/bound_clip.hpp"

namespace kiln::detail {

class Animation {
 public:
  void operator()(World& world);

  struct Job : RigView {
    std::span<RigNode> own_nodes;
    std::span<Transform> own_pose;
    Animator* animator = nullptr;
    bool is_new = false;              // its pose has yet to be filled in
    const BoundClip* clip = nullptr;  // null if it has no Animator
    const BoundClip* from = nullptr;  // null to fade from the pose as it is
    float time = 0;
    float from_time = 0;
    float weight = 1;  // of `clip`
  };

 private:
  void advance(World& world, const Rig& rig, float delta, Animator& animator, Job& job);
  const BoundClip* bound(World& world, const Rig& rig, const SkeletonView& skeleton, Asset clip);

  Query query_;
  Skeletons skeletons_;
  FrameCache<std::pair<Asset, Asset>, BoundClip> clips_;
  std::set<Asset> reported_;
  std::vector<Job> jobs_;
};

}  // namespace kiln::detail
