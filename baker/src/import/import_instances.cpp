#include "import/import_instances.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "import/node_transform.hpp"

namespace kiln::baker {
namespace {

// About what each takes as an entity while it is baked, besides a few copies of its id and weights.
constexpr std::uint64_t kBytesPerInstance = 1024;
constexpr std::uint64_t kCopies = 6;

std::int32_t skin_of(const GltfNode& written, const RawNode& node, const RawModel& model, GltfReport& report) {
  if (written.skin < 0) return -1;
  const std::string place = fmt::format("nodes[{}].skin", node.index);
  const std::int32_t largest_joint = model.meshes[node.mesh].largest_joint;
  const std::vector<std::uint32_t>& joints = model.skins[written.skin].joints;
  if (largest_joint < 0) {
    report.warning_once(place, "the mesh has no joints and weights, so it is drawn rigid");
  } else if (largest_joint >= std::ssize(joints)) {
    report.error(place, fmt::format("meshes[{}] uses joint {}, but skins[{}] has {}", node.mesh, largest_joint,
                                    written.skin, joints.size()));
  } else {
    return written.skin;
  }
  return -1;
}

std::vector<float> weights_of(const GltfNode& written, const RawNode& node, const RawMesh& mesh, GltfData& data,
                              GltfReport& report) {
  if (mesh.morph_weights.empty() && written.weights.empty()) return {};
  const std::string place = fmt::format("nodes[{}].weights", node.index);
  if (!data.spend(mesh.morph_weights.size() * sizeof(float), place)) return {};
  std::vector<float> weights = mesh.morph_weights;
  if (!written.weights.empty() && written.weights.size() != weights.size()) {
    report.warning(place, fmt::format("there are {} for {} morph targets", written.weights.size(), weights.size()));
  }
  for (std::size_t i = 0; i < std::min(weights.size(), written.weights.size()); ++i) {
    weights[i] = static_cast<float>(written.weights[i]);
  }
  return weights;
}

class InstanceReader {
 public:
  InstanceReader(const GltfDocument& document, const RawNode& node, GltfData& data, GltfReport& report)
      : document_(document),
        accessors_(document.nodes[node.index].instances),
        place_(fmt::format("nodes[{}].extensions.EXT_mesh_gpu_instancing.attributes", node.index)),
        count_(document.accessors[accessors_.begin()->second].count),
        each_(kBytesPerInstance +
              kCopies * (node.name.size() + node.kiln_id.size() + node.weights.size() * sizeof(float))),
        data_(data),
        report_(report) {}

  std::vector<Transform> read() {
    if (!data_.spend(std::min(count_, std::uint64_t{1} << 28) * each_, place_)) return {};
    const std::vector<float> translations = numbers("TRANSLATION", 3);
    const std::vector<float> rotations = numbers("ROTATION", 4);
    const std::vector<float> scales = numbers("SCALE", 3);
    std::vector<Transform> instances;
    GltfNode instance;
    for (std::size_t i = 0; i < count_; ++i) {
      if (!translations.empty()) std::copy_n(&translations[3 * i], 3, instance.translation.begin());
      if (!rotations.empty()) std::copy_n(&rotations[4 * i], 4, instance.rotation.begin());
      if (!scales.empty()) std::copy_n(&scales[3 * i], 3, instance.scale.begin());
      instances.push_back(transform_of(instance).transform);
    }
    return instances;
  }

 private:
  // None if it is absent, or after an error.
  std::vector<float> numbers(const std::string& semantic, std::uint8_t components) {
    const auto found = accessors_.find(semantic);
    if (found == accessors_.end()) return {};
    const GltfAccessor& accessor = document_.accessors[found->second];
    if (accessor.count != count_ || accessor.format.components != components || accessor.format.columns != 1) {
      report_.error(fmt::format("{}.{}", place_, semantic),
                    fmt::format("its accessor must be a VEC{} with {} elements, as many as {} has", components, count_,
                                accessors_.begin()->first));
      return {};
    }
    const RawArray* values = data_.accessor(found->second);
    return values != nullptr ? to_floats(*values) : std::vector<float>();
  }

  const GltfDocument& document_;
  const GltfAttributes& accessors_;
  std::string place_;
  std::uint64_t count_;
  std::uint64_t each_;
  GltfData& data_;
  GltfReport& report_;
};

}  // namespace

void import_instances(const GltfDocument& document, GltfData& data, GltfReport& report, RawModel& model) {
  for (RawNode& node : model.nodes) {
    if (node.mesh < 0 || model.meshes[node.mesh].primitives.empty()) continue;
    const GltfNode& written = document.nodes[node.index];
    node.skin = skin_of(written, node, model, report);
    node.weights = weights_of(written, node, model.meshes[node.mesh], data, report);
    if (written.instances.empty()) continue;
    if (node.skin < 0) {
      node.instances = InstanceReader(document, node, data, report).read();
    } else {
      report.warning_once(fmt::format("nodes[{}]", node.index),
                          "a skinned mesh is drawn once, whatever GPU instances it has");
    }
  }
}

}  // namespace kiln::baker
