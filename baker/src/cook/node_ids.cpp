#include "cook/node_ids.hpp"

#include <array>
#include <string_view>
#include <unordered_map>

#include "cook/unique_names.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

// A long name would be repeated in the id of each node that it tells apart.
constexpr std::size_t kLongestWord = 64;

template <class... Hashes>
std::uint64_t combine(Hashes... hashes) {
  const std::array<std::uint64_t, sizeof...(Hashes)> all{hashes...};
  return checksum(std::as_bytes(std::span(all)));
}

std::string_view as_word(std::string_view text) {
  return text.size() <= kLongestWord ? text : std::string_view();
}

struct Surroundings {
  std::string_view anchor;  // the id or name of the nearest ancestor that has one to itself
  std::uint64_t own = 0;    // hashes the node
  std::uint64_t above = 0;  // its ancestors
  std::uint64_t below = 0;  // its descendants, in any order
};

std::vector<Surroundings> survey(const std::vector<RawNode>& nodes, std::span<const std::string> mesh_names) {
  std::unordered_map<std::string_view, std::size_t> uses;
  for (const RawNode& node : nodes) ++uses[node.name];
  std::vector<std::uint64_t> mesh_hashes;
  for (const std::string& name : mesh_names) mesh_hashes.push_back(hash_name(name));

  std::vector<Surroundings> all(nodes.size());
  std::vector<std::string_view> anchors_for_children(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const RawNode& node = nodes[i];
    static_assert(sizeof node.transform == 10 * sizeof(float), "padding would be hashed");
    all[i].own = combine(hash_name(node.kiln_id), hash_name(node.name), node.mesh < 0 ? 0 : mesh_hashes[node.mesh],
                         checksum(std::as_bytes(std::span(&node.transform, 1))));
    if (node.parent >= 0) {
      all[i].anchor = anchors_for_children[node.parent];
      all[i].above = combine(all[node.parent].above, all[node.parent].own);
    }
    const bool has_own_name = !node.name.empty() && uses[node.name] == 1;
    anchors_for_children[i] = !node.kiln_id.empty() ? node.kiln_id : has_own_name ? node.name : all[i].anchor;
  }
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (nodes[i].parent >= 0) all[nodes[i].parent].below += combine(all[i].own, all[i].below);
  }
  return all;
}

}  // namespace

std::vector<std::string> node_ids(const RawModel& model, std::span<const std::string> mesh_names) {
  std::vector<NameRequest> requests;
  requests.reserve(model.nodes.size());
  for (const RawNode& node : model.nodes) requests.push_back({.name = node.name, .chosen = node.kiln_id});

  const std::vector<Surroundings> surroundings = survey(model.nodes, mesh_names);
  return unique_names(requests, "node", [&](std::size_t i) {
    const std::int32_t mesh_index = model.nodes[i].mesh;
    const Surroundings& around = surroundings[i];
    const bool mesh_is_named = mesh_index >= 0 && model.meshes[mesh_index].name == mesh_names[mesh_index];
    const std::string mesh(mesh_is_named ? as_word(mesh_names[mesh_index]) : "");
    const std::string anchor(as_word(around.anchor));
    return NameHints{.words = {mesh, anchor, mesh.empty() || anchor.empty() ? "" : anchor + "#" + mesh},
                     .hashes = {around.own, combine(around.own, around.above, around.below)}};
  });
}

}  // namespace kiln::baker
