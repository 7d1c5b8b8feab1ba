#include "import/import_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "import/node_transform.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

using Index = std::int32_t;
using Indices = std::vector<Index>;

std::optional<Indices> find_parents(const std::vector<GltfNode>& nodes, GltfReport& report) {
  Indices parents(nodes.size(), -1);
  bool valid = true;
  for (Index parent = 0; parent < std::ssize(nodes); ++parent) {
    for (std::size_t i = 0; i < nodes[parent].children.size(); ++i) {
      const Index child = nodes[parent].children[i];
      if (parents[child] < 0) {
        parents[child] = parent;
        continue;
      }
      report.error(fmt::format("nodes[{}].children[{}]", parent, i),
                   fmt::format("nodes[{}] is already a child of nodes[{}]", child, parents[child]));
      valid = false;
    }
  }
  return valid ? std::optional(std::move(parents)) : std::nullopt;
}

// Walks up from each node, as far as the first one that was seen before. If that was on the same walk, it is a cycle.
bool report_cycles(const Indices& parents, GltfReport& report) {
  bool found = false;
  Indices seen_from(parents.size(), -1);
  for (Index start = 0; start < std::ssize(parents); ++start) {
    Index node = start;
    for (; node >= 0 && seen_from[node] < 0; node = parents[node]) seen_from[node] = start;
    if (node < 0 || seen_from[node] != start) continue;
    report.error(fmt::format("nodes[{}].children", parents[node]),
                 fmt::format("the nodes form a cycle: nodes[{}] is its own ancestor", node));
    found = true;
  }
  return found;
}

// Appends the trees below `roots`, depth first, but for those that `visited` has.
void visit(const std::vector<GltfNode>& nodes, const Indices& roots, std::vector<bool>& visited, Indices& order) {
  Indices stack(roots.rbegin(), roots.rend());
  while (!stack.empty()) {
    const Index node = stack.back();
    stack.pop_back();
    if (visited[node]) continue;
    visited[node] = true;
    order.push_back(node);
    stack.insert(stack.end(), nodes[node].children.rbegin(), nodes[node].children.rend());
  }
}

void check_ids(const std::vector<GltfNode>& nodes, GltfReport& report) {
  std::unordered_map<std::string_view, std::size_t> owners;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i].kiln_id) continue;
    const std::string& id = *nodes[i].kiln_id;
    const std::string place = fmt::format("nodes[{}].extras.kiln_id", i);
    if (!is_valid_id(id)) {
      report.error(place, R"(an id must be a string without "/", and neither empty nor ".")");
    } else if (const auto [owner, is_new] = owners.emplace(id, i); !is_new) {
      report.error(place, fmt::format("nodes[{}] has the id {} too", owner->second, in_quotes(id)));
    }
  }
}

Transform accept(const NodeTransform& result, Index node, GltfReport& report) {
  const auto place = [&](std::string_view key) { return fmt::format("nodes[{}]{}", node, key); };
  switch (result.fault) {
    case TransformFault::None:
      break;
    case TransformFault::Sheared:
      report.warning(place(".matrix"), "it has shear, which glTF forbids; the shear is left out");
      break;
    case TransformFault::Projective:
      report.warning(place(".matrix"), "its last row is taken as 0, 0, 0, 1; glTF lists a matrix column by column");
      break;
    case TransformFault::ZeroRotation:
      report.warning(place(".rotation"), "a quaternion of zeros is taken as no rotation");
      break;
    case TransformFault::LooseRotation:
      report.warning_once(place(".rotation"), "a quaternion must have unit length; it is scaled to that");
      break;
    case TransformFault::TooLarge:
      report.error(place(""), "its position or scale is too large for a float");
      break;
  }
  return result.transform;
}

class Forest {
 public:
  Forest(const GltfDocument& document, Indices parents) : document_(document), parents_(std::move(parents)) {
    for (Index node = 0; node < std::ssize(parents_); ++node) {
      if (parents_[node] < 0) roots_.push_back(node);
    }
  }

  std::vector<RawNode> flatten(GltfReport& report) {
    const std::vector<GltfNode>& nodes = document_.nodes;
    std::vector<bool> visited(nodes.size());
    Indices order;
    visit(nodes, scene_roots(report), visited, order);
    const std::size_t scene_size = order.size();
    visit(nodes, roots_, visited, order);

    std::vector<RawNode> flat;
    flat.reserve(nodes.size());
    Indices position(nodes.size(), -1);
    for (const Index index : order) {
      const GltfNode& node = nodes[index];
      const Index parent = parents_[index] < 0 ? -1 : position[parents_[index]];
      const bool lifted = parent < 0 && parents_[index] >= 0;
      position[index] = static_cast<Index>(flat.size());
      flat.push_back({.name = node.name,
                      .kiln_id = node.kiln_id.value_or(""),
                      .parent = parent,
                      .in_scene = flat.size() < scene_size,
                      .transform = accept(lifted ? decompose(world_of(index)) : transform_of(node), index, report),
                      .mesh = node.mesh,
                      .camera = node.camera >= 0 ? std::optional(document_.cameras[node.camera]) : std::nullopt,
                      .light = node.light >= 0 ? std::optional(document_.lights[node.light]) : std::nullopt,
                      .index = static_cast<std::uint32_t>(index),
                      .has_extras = node.has_extras});
    }
    return flat;
  }

 private:
  // The nodes that the scene lists, but for those that lie below another of them.
  Indices scene_roots(GltfReport& report) const {
    if (document_.scene < 0) return {};
    const Indices& listed = document_.scenes[document_.scene].nodes;
    std::vector<bool> in_scene(parents_.size());
    Indices members;
    visit(document_.nodes, listed, in_scene, members);

    Indices roots;
    for (std::size_t i = 0; i < listed.size(); ++i) {
      const Index parent = parents_[listed[i]];
      if (parent < 0 || !in_scene[parent]) roots.push_back(listed[i]);
      if (parent < 0) continue;
      report.warning(
          fmt::format("scenes[{}].nodes[{}]", document_.scene, i),
          fmt::format("nodes[{}] is not a root; it is placed where its parent, nodes[{}], puts it", listed[i], parent));
    }
    return roots;
  }

  const glm::dmat4& world_of(Index node) {
    if (worlds_.empty()) {
      worlds_.resize(parents_.size());
      std::vector<bool> visited(parents_.size());
      Indices order;
      visit(document_.nodes, roots_, visited, order);
      for (const Index i : order) {
        const glm::dmat4 local = matrix_of(document_.nodes[i]);
        worlds_[i] = parents_[i] < 0 ? local : worlds_[parents_[i]] * local;
      }
    }
    return worlds_[node];
  }

  const GltfDocument& document_;
  Indices parents_;
  Indices roots_;
  std::vector<glm::dmat4> worlds_;  // made on demand: valid files need none
};

}  // namespace

std::vector<RawNode> import_nodes(const GltfDocument& document, GltfReport& report) {
  check_ids(document.nodes, report);
  std::optional<Indices> parents = find_parents(document.nodes, report);
  if (!parents || report_cycles(*parents, report)) return {};
  return Forest(document, *std::move(parents)).flatten(report);
}

}  // namespace kiln::baker
