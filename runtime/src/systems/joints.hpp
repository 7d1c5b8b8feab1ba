// The systems that follow a rig's pose.
#pragma once

#include <vector>

#include "systems/rig_view.hpp"

namespace kiln::detail {

// Sets the Transform of each entity that hangs from a hidden joint, while it has the Parent that it was baked with.
class Attachments {
 public:
  void operator()(World& world);

 private:
  Query query_;
  Skeletons skeletons_;
  std::vector<RigView> jobs_;
};

// Sets JointMatrix. A joint that has an entity is where that is, so the game can move it; another follows JointPose.
class Skins {
 public:
  void operator()(World& world);

  struct Job : RigView {
    const WorldTransform* world = nullptr;
    std::span<WorldTransform> matrices;
  };

 private:
  Query query_;
  Skeletons skeletons_;
  std::vector<Job> jobs_;
};

}  // namespace kiln::detail
