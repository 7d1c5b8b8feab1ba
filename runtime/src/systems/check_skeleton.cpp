#include <algorithm>

#include "kiln/animation.hpp"

namespace kiln {

Result<> check_skeleton(Skeleton skeleton) {
  const std::span<const SkeletonNode> nodes = skeleton.nodes();
  const auto is_node = [&](std::uint32_t node) { return node < nodes.size(); };
  bool agree = skeleton && skeleton.ids().size() == nodes.size() && skeleton.rest().size() == nodes.size() &&
               skeleton.inverse_binds().size() == skeleton.joints().size() &&
               std::ranges::all_of(skeleton.by_key(), is_node) && std::ranges::all_of(skeleton.joints(), is_node);
  for (std::size_t at = 0; agree && at < nodes.size(); ++at) {
    agree = nodes[at].parent < static_cast<std::int64_t>(at) &&
            std::uint64_t{nodes[at].first_weight} + nodes[at].weight_count <= skeleton.weights().size();
  }
  return agree ? Result<>() : Error{ErrorCode::Damaged, "the skeleton's lists do not agree"};
}

}  // namespace kiln
