#include "export/skin_exporter.hpp"

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

#include "export/write_vector.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

std::vector<float> as_4x4_matrices(std::span<const BindMatrix> matrices) {
  std::vector<float> numbers;
  for (const auto& [x, y, z, position] : matrices) {
    for (const Vec4 column : {Vec4(x, 0), Vec4(y, 0), Vec4(z, 0), Vec4(position, 1)}) {
      numbers.insert(numbers.end(), {column.x, column.y, column.z, column.w});
    }
  }
  return numbers;
}

std::string_view skin_name(Skeleton skeleton, const Skinned& skinned) {
  for (const Skin skin : skeleton.skins()) {
    if (skin.first_joint() == skinned.first_joint && skin.joint_count() == skinned.joint_count) return skin.name();
  }
  return {};
}

}  // namespace

Result<std::uint32_t> SkinExporter::add(const Skinned& skinned, RigNodes& rig) {
  const auto [entity, first, count] = skinned;
  if (const auto known = known_.find({entity, first, count}); known != known_.end()) return known->second;
  const Skeleton skeleton = rig.skeleton();
  if (std::uint64_t{first} + count > skeleton.joints().size()) {
    return Error{ErrorCode::Damaged, "its skin has joints that its skeleton lacks"};
  }
  const Result<std::uint32_t> inverse_binds =
      accessors_.add(FloatAccessors::Kind::Matrices, as_4x4_matrices(skeleton.inverse_binds().subspan(first, count)));
  if (!inverse_binds) return Error{inverse_binds.error().code, "in its skin, " + inverse_binds.error().message};

  std::vector<NodeIndex>& joints = joints_.emplace_back();
  std::unordered_set<NodeIndex> listed;
  for (const std::uint32_t joint : skeleton.joints().subspan(first, count)) {
    const NodeIndex node = rig.require(joint, tree_);
    // A skin may list a node only once, so a child in the same place stands in for it.
    joints.push_back(listed.insert(node).second ? node : tree_.add({.parent = node}));
  }

  std::string text;
  baker::JsonWriter json(text);
  json.begin_object();
  if (const std::string_view name = skin_name(skeleton, skinned); !name.empty()) json.key("name").string(name);
  json.key("inverseBindMatrices").uint64(*inverse_binds);
  write_indices(json, "joints", joints);
  json.end_object();
  return known_[{entity, first, count}] = file_.add("skins", text);
}

}  // namespace kiln::cli
