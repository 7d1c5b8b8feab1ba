#include "place/rigs.hpp"

#include <algorithm>
#include <bit>

#include "base/soundness.hpp"
#include "resolve/instancer.hpp"

namespace kiln::baker {

RigParts rig_parts(const Resolved& entities, const IdHashes& left_out, Sources& sources) {
  const ComponentSchema& animator = sources.vocabulary().animator;
  const auto is_rigged = [](const ModelInstance& placed) { return placed.is_animated || placed.is_skinned; };
  const auto has_animator = [&](const EntityTable::Shape& shape) {
    return std::ranges::count(shape.parts, &animator, &EntityTable::Shape::Part::component) != 0;
  };
  RigParts parts;
  if (std::ranges::none_of(entities.models, is_rigged) && std::ranges::none_of(entities.table.shapes(), has_animator))
    return parts;
  parts.models.resize(entities.models.size());
  for (std::uint32_t row = 0; row < entities.table.size(); ++row) {
    if (!left_out.contains(entities.table.id_hash(row))) parts.ids.insert(entities.table.id_hash(row));
    const std::uint32_t model = entities.placings[row].model;
    if (model == kNone || parts.models[model] != nullptr) continue;
    if (is_rigged(entities.models[model]) || has_animator(entities.table.shape(row)))
      parts.models[model] = sources.model(entities.models[model].file);
  }
  return parts;
}

void add_rig(const Resolved& entities, std::uint32_t row, bool is_static, const RigParts& parts,
             const Vocabulary& vocabulary, EntityDraft& draft) {
  if (entities.placings[row].model == kNone) return;
  const ModelInstance& placed = entities.models[entities.placings[row].model];
  const bool has_clips = !is_static && (placed.is_animated || draft.find(vocabulary.animator) != nullptr);
  if (!has_clips && !placed.is_skinned) return;

  const CookedModel& model = require_present(parts.models[entities.placings[row].model]);
  const std::string_view instance = entities.table.id(row);
  std::string id = placed.is_scene || instance == kRootId ? "" : std::string(instance) + '/';
  const std::size_t prefix = id.size();
  std::vector<RigNode> nodes;
  for (const CookedNode& node : model.nodes) {
    if (node.in_skeleton < 0) continue;
    const bool is_root = node.in_skeleton == placed.root;
    const std::uint64_t hash =
        is_root && placed.instance_is_root ? entities.table.id_hash(row) : hash_name(id.erase(prefix).append(node.id));
    nodes.push_back({parts.ids.contains(hash) && (is_root || !node.hidden) ? std::bit_cast<Entity>(hash) : Entity()});
  }
  const Rig rig{model.skeleton, has_clips ? model.clips : Asset(), placed.root};
  draft.set_padded(vocabulary.rig, std::span(&rig, 1));
  draft.set_padded<RigNode>(vocabulary.rig_node, nodes);
  draft.ensure(vocabulary.joint_pose);
  if (placed.is_skinned) draft.ensure(vocabulary.joint_matrix);
}

}  // namespace kiln::baker
