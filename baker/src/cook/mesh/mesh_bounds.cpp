#include "cook/mesh/mesh_bounds.hpp"

#include <glm/common.hpp>
#include <limits>

namespace kiln::baker {
namespace {

constexpr float kFar = std::numeric_limits<float>::infinity();
constexpr Box kEmptyBox{Vec3(kFar), Vec3(-kFar)};

void grow(Box& box, const Vec3& point) {
  box.min = glm::min(box.min, point);
  box.max = glm::max(box.max, point);
}

Box grown(Box box, const Channel& points) {
  for (std::size_t at = 0; at < points.values.size(); at += 3) {
    grow(box, Vec3(points.values[at], points.values[at + 1], points.values[at + 2]));
  }
  return box;
}

}  // namespace

Box vertex_bounds(std::span<const Geometry> primitives, const PositionGrid& grid) {
  Box box = kEmptyBox;
  for (const Geometry& primitive : primitives) box = grown(box, primitive.positions());
  return {grid.place(&box.min.x), grid.place(&box.max.x)};  // placing keeps the order of values
}

std::vector<Box> morph_bounds(std::span<const Geometry> primitives, std::size_t target_count) {
  std::vector<Box> boxes(target_count);
  for (const Geometry& primitive : primitives) {
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
      const Channel* offsets = find_channel(primitive.targets[target], "POSITION");
      if (offsets != nullptr) boxes[target] = grown(boxes[target], *offsets);
    }
  }
  return boxes;
}

std::vector<JointBox> joint_bounds(std::span<const Geometry> primitives, const PositionGrid& grid) {
  std::vector<Box> by_joint;
  for (const Geometry& primitive : primitives) {
    const Channel& positions = primitive.positions();
    for (std::size_t set = 0;; ++set) {
      const Channel* joints = find_channel(primitive.attributes, "JOINTS_" + std::to_string(set));
      if (joints == nullptr) break;
      const Channel& weights = *find_channel(primitive.attributes, "WEIGHTS_" + std::to_string(set));
      for (std::size_t i = 0; i < weights.values.size(); ++i) {
        if (weights.values[i] == 0) continue;
        const auto joint = static_cast<std::uint32_t>(joints->values[i]);
        if (joint >= by_joint.size()) by_joint.resize(joint + 1, kEmptyBox);
        grow(by_joint[joint], grid.place(positions.at(i / 4)));
      }
    }
  }
  std::vector<JointBox> boxes;
  for (std::uint32_t joint = 0; joint < by_joint.size(); ++joint) {
    if (by_joint[joint] != kEmptyBox) boxes.push_back({joint, by_joint[joint].min, by_joint[joint].max});
  }
  return boxes;
}

}  // namespace kiln::baker
