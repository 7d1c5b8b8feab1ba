#include "resolve/fragment.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstddef>
#include <unordered_map>

#include "resolve/mesh_components.hpp"
#include "resolve/rigs.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kRowsPerFragment = 32768;

struct PlacedRow {
  LayerRow at;
  const Placement* placement;
};

class FragmentWriter {
 public:
  FragmentWriter(Fragment& fragment, const Placed& cluster, const Vocabulary& vocabulary, const BakeTarget& target)
      : fragment_(fragment), cluster_(cluster), vocabulary_(vocabulary), target_(target) {}

  void add(const Resolved& entities, std::uint32_t row, std::span<const Target> targets, const RigParts& rigs,
           const Placement& placement) {
    entities.table.copy_to(row, draft_);
    target_.leave_out_components(draft_);
    if (!targets.empty() || !entities.names.empty()) {
      for (const EntityDraft::Part& part : draft_.parts()) settle_fields(part, entities, targets);
    }
    if (!placement.enabled) draft_.ensure(vocabulary_.disabled);
    if (placement.hidden) draft_.ensure(vocabulary_.hidden);
    if (placement.tint != kNone) draft_.set(vocabulary_.tint, cluster_.tints[placement.tint]);
    if (placement.variant != kNone)
      draft_.set(vocabulary_.material_variant, keep_name(cluster_.variants[placement.variant]));
    for (const ComponentSchema* inherited : {&vocabulary_.tint, &vocabulary_.material_variant}) {
      if (draft_.is_required(*inherited)) draft_.ensure(*inherited);
    }
    if (placement.in_space) add_transforms(placement);
    if (!rigs.ids.empty()) add_rig(entities, row, placement.is_static, rigs, vocabulary_, draft_);
    fragment_.table.append(entities.table.id(row), draft_);
    fragment_.depths.push_back(placement.depth);
    fragment_.parents.push_back(placement.parent);
    for (const FormerId& former : std::ranges::equal_range(entities.former_ids, row, {}, &FormerId::row)) {
      fragment_.former_ids.emplace_back(hash_name(former.id), entities.table.id_hash(row));
    }
  }

 private:
  void add_transforms(const Placement& placement) {
    draft_.set(vocabulary_.world_transform, placement.world);
    mark_mirrored(vocabulary_, draft_);
    if (placement.is_static) {
      draft_.remove(vocabulary_.transform);
      // It has no Parent, but is still to go when that does.
      if (placement.parent != 0 && draft_.find(vocabulary_.linked_to) == nullptr)
        draft_.set(vocabulary_.linked_to, placement.parent);
      return;
    }
    const EntityDraft::Part& transform = draft_.ensure(vocabulary_.transform);
    if (placement.parent != 0) {
      draft_.set(vocabulary_.parent, placement.parent);
    } else if (fragment_.section.is_relative) {
      store_value(placement.world.position, draft_.bytes(transform), offsetof(Transform, position));
    }
  }

  // Replaces reference numbers by what they were bound to, and keeps the texts that tools will show.
  void settle_fields(const EntityDraft::Part& part, const Resolved& entities, std::span<const Target> targets) {
    const NamingFields& fields = vocabulary_.naming_fields(*part.component);
    const std::span<std::byte> value = draft_.bytes(part);
    const auto for_each_set = [&](std::span<const FieldSlot> slots, auto settle) {
      for_each_slot(slots, part.component->layout, value.size(), [&](const FieldSlot& /*slot*/, std::size_t offset) {
        if (const auto word = load_value<std::uint64_t>(value, offset)) store_value(settle(word), value, offset);
      });
    };
    for_each_set(fields.entities, [&](ReferenceNumber number) {
      const std::uint64_t hash = targets[number - 1].hash;
      return cluster_.left_out.contains(hash) ? 0 : hash;
    });
    for_each_set(fields.names, [&](std::uint64_t hash) {
      for (auto [name, last] = entities.names.equal_range(hash); name != last; ++name) keep_name(name->second);
      return hash;
    });
    for_each_set(fields.links, [&](ReferenceNumber number) {
      const Reference& reference = entities.references[number - 1];
      return Link{keep_name(reference.scene),
                  keep_name(std::string_view(reference.id).substr(0, targets[number - 1].id_length))};
    });
  }

  Name keep_name(std::string_view text) {
    if (!text.empty() && !fragment_.names.contains(text)) fragment_.names.emplace(text);
    return Name::of(text);
  }

  Fragment& fragment_;
  const Placed& cluster_;
  const Vocabulary& vocabulary_;
  const BakeTarget& target_;
  EntityDraft draft_;
};

// The rows of each fragment.
std::vector<std::vector<PlacedRow>> deal_rows(const Layer& layer, std::span<const Placement> placements) {
  std::vector<std::vector<PlacedRow>> hands;
  std::unordered_map<std::uint32_t, std::size_t> open_hands;  // by section
  const Placement* placement = placements.data();
  for (std::uint32_t piece = 0; piece < layer.pieces.size(); ++piece) {
    for (std::uint32_t row = 0; row < layer.pieces[piece].table.size(); ++row, ++placement) {
      if (placement->left_out) continue;
      const auto [open, is_new] = open_hands.try_emplace(placement->section);
      if (is_new || hands[open->second].size() == kRowsPerFragment) {
        open->second = hands.size();
        hands.emplace_back();
      }
      hands[open->second].push_back({{piece, row}, placement});
    }
  }
  return hands;
}

}  // namespace

std::vector<Fragment> cut_fragments(const PlacedLayer& placed, Sources& sources, const BakeTarget& target) {
  const Vocabulary& vocabulary = sources.vocabulary();
  const Layer& layer = placed.layer;
  const std::vector<std::vector<PlacedRow>> hands = deal_rows(layer, placed.placements);
  std::vector<RigParts> rigs(layer.pieces.size());
  tbb::parallel_for(std::size_t{0}, rigs.size(), [&](std::size_t piece) {
    rigs[piece] = rig_parts(layer.pieces[piece], placed.cluster.left_out, sources);
  });
  std::vector<Fragment> fragments(hands.size());
  tbb::parallel_for(std::size_t{0}, hands.size(), [&](std::size_t index) {
    const std::vector<PlacedRow>& rows = hands[index];
    Fragment& fragment = fragments[index];
    fragment.section = placed.cluster.sections[rows.front().placement->section];
    const EntityTable& typical = layer.pieces[rows.front().at.piece].table;
    const std::size_t row_bytes = typical.value_bytes() / typical.size() + sizeof(WorldTransform) + sizeof(Parent);
    fragment.table.reserve(rows.size(), rows.size() * row_bytes);

    FragmentWriter writer(fragment, placed.cluster, vocabulary, target);
    for (const auto& [at, placement] : rows) {
      writer.add(layer.pieces[at.piece], at.row, placed.bindings.targets[at.piece], rigs[at.piece], *placement);
    }
  });
  return fragments;
}

}  // namespace kiln::baker
