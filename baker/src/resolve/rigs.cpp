#include "resolve/rigs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "kiln/baker/spelling.hpp"
#include "kiln/clips.hpp"
#include "resolve/asset_finder.hpp"
#include "resolve/instancer.hpp"

namespace kiln::baker {
namespace {

bool binds_any(Clip clip, Skeleton skeleton) {
  return std::ranges::any_of(
      skeleton.nodes(), [&](const SkeletonNode& node) { return std::ranges::binary_search(clip.targets(), node.key); });
}

}  // namespace

RigParts rig_parts(const Resolved& entities, const IdHashes& left_out, Sources& sources) {
  const ComponentSchema& animator = sources.vocabulary().animator;
  const auto is_rigged = [](const PlacedModel& placed) { return placed.is_animated || placed.is_skinned; };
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
  const PlacedModel& placed = entities.models[entities.placings[row].model];
  const bool has_clips = !is_static && (placed.is_animated || draft.find(vocabulary.animator) != nullptr);
  if (!has_clips && !placed.is_skinned) return;

  const CookedModel& model = *parts.models[entities.placings[row].model];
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

void ModelUseCheck::check(const Resolved& entities, std::uint32_t row) {
  const std::uint32_t placed = entities.placings[row].model;
  const PlacedModel* model = placed != kNone ? &entities.models[placed] : nullptr;
  if (const auto animator = entities.table.get<Animator>(row, vocabulary_.animator); animator && animator->clip) {
    check_clip(entities, row, model, animator->clip);
  }
  const auto variant =
      model != nullptr ? entities.table.get<MaterialVariant>(row, vocabulary_.material_variant) : std::nullopt;
  if (variant && variant->name) check_variant(entities, row, *model, variant->name);
}

void ModelUseCheck::check_clip(const Resolved& entities, std::uint32_t row, const PlacedModel* placed, Asset clip) {
  const auto warn = [&](std::string_view why) {
    diagnostics_.warning(locator_.locate_row(entities, row),
                         fmt::format("the Animator of {} moves nothing: {}", in_quotes(entities.table.id(row)), why));
  };
  if (placed == nullptr) {
    // A rule gives its components to each root of a model that is baked as a scene, and the first plays for all.
    const bool is_other_root =
        std::ranges::any_of(entities.models, &PlacedModel::is_scene) && entities.placings[row].parent_row == kNone;
    if (!is_other_root && !entities.placings[row].incomplete) warn("it belongs on a model's instance");
    return;
  }
  if (!checked_.emplace(placed->file, clip.id).second) return;
  const Skeleton skeleton =
      Skeleton::root(sources_.asset(placed->file, sources_.model(placed->file)->skeleton)->bytes.data());
  const CookedAsset* found = find_model_part(clip, entities.asset_sources, sources_);
  if (found == nullptr || binds_any(Clip::root(found->bytes.data()), skeleton)) return;
  warn(fmt::format("its model has none of the nodes that {} names", in_quotes(found->path)));
}

void ModelUseCheck::check_variant(const Resolved& entities, std::uint32_t row, const PlacedModel& placed,
                                  Name variant) {
  if (!checked_.emplace(placed.file, variant.hash).second) return;
  const CookedModel& model = *sources_.model(placed.file);
  // A model that has none may pass the variant on to its children.
  if (model.variants.empty()) return;
  const std::string& name = entities.names.find(variant.hash)->second;
  const std::vector<std::string_view> known(model.variants.begin(), model.variants.end());
  if (std::ranges::count(known, name) != 0) return;
  diagnostics_.warning(locator_.locate_row(entities, row),
                       fmt::format("the model of {} has no variant {}{}", in_quotes(entities.table.id(row)),
                                   in_quotes(name), suggestion(name, known)));
}

}  // namespace kiln::baker
