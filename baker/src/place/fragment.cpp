#include "place/fragment.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstddef>

#include "base/blocks.hpp"
#include "place/rigs.hpp"
#include "resolve/mesh_components.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kRowsPerFragment = 32768;

class FragmentWriter {
 public:
  FragmentWriter(Fragment& fragment, const PlacedCluster& cluster, const Vocabulary& vocabulary,
                 const BakeTarget& target)
      : fragment_(fragment), cluster_(cluster), vocabulary_(vocabulary), target_(target) {}

  void add(const Resolved& entities, std::uint32_t row, std::span<const Referent> referents, const RigParts& rigs,
           const Placement& placement) {
    entities.table.copy_to(row, draft_);
    target_.leave_out_components(draft_);
    if (!referents.empty() || !entities.names.empty()) {
      for (const EntityDraft::Part& part : draft_.parts()) settle_fields(part, entities, referents);
    }
    if (!placement.enabled) draft_.ensure(vocabulary_.disabled);
    if (placement.hidden) draft_.ensure(vocabulary_.hidden);
    if (placement.tint != kNone) draft_.set(vocabulary_.tint, cluster_.tints[placement.tint]);
    if (placement.variant != kNone)
      draft_.set(vocabulary_.material_variant, keep_name(cluster_.variants[placement.variant]));
    for (const ComponentSchema* inherited : vocabulary_.inherited_and_required) {
      if (draft_.is_required(*inherited)) draft_.ensure(*inherited);
    }
    if (placement.in_space) add_transforms(placement);
    if (!rigs.ids.empty()) add_rig(entities, row, placement.is_static, rigs, vocabulary_, draft_);
    fragment_.table.append(entities.table.id(row), entities.table.id_hash(row), draft_);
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
  void settle_fields(const EntityDraft::Part& part, const Resolved& entities, std::span<const Referent> referents) {
    const NamingFields& fields = vocabulary_.naming_fields(*part.component);
    const std::span<std::byte> value = draft_.bytes(part);
    const auto for_each_set = [&](std::span<const FieldSlot> slots, auto settle) {
      for_each_slot(slots, part.component->layout, value.size(), [&](const FieldSlot& /*slot*/, std::size_t offset) {
        if (const auto word = load_value<std::uint64_t>(value, offset)) store_value(settle(word), value, offset);
      });
    };
    for_each_set(fields.entities, [&](ReferenceNumber number) {
      const std::uint64_t hash = referents[number - 1].hash;
      return cluster_.left_out.contains(hash) ? 0 : hash;
    });
    for_each_set(fields.names, [&](std::uint64_t hash) {
      for (auto [name, last] = entities.names.equal_range(hash); name != last; ++name) keep_name(name->second);
      return hash;
    });
    for_each_set(fields.links, [&](ReferenceNumber number) {
      const Reference& reference = entities.references[number - 1];
      return Link{keep_name(reference.scene),
                  keep_name(std::string_view(reference.id).substr(0, referents[number - 1].id_length))};
    });
  }

  Name keep_name(std::string_view text) {
    if (!text.empty() && !fragment_.names.contains(text)) fragment_.names.emplace(text);
    return Name::of(text);
  }

  Fragment& fragment_;
  const PlacedCluster& cluster_;
  const Vocabulary& vocabulary_;
  const BakeTarget& target_;
  EntityDraft draft_;
};

// The rows of each fragment.
std::vector<BulkArray<LayerRow>> deal_rows(const PlacedLayer& placed) {
  std::vector<BulkArray<LayerRow>> hands;
  std::vector<std::uint32_t> open_hands(placed.cluster.sections.size(), kNone);
  const Placement* placement = placed.placements.data();
  for (std::uint32_t piece = 0; piece < placed.layer.pieces.size(); ++piece) {
    for (std::uint32_t row = 0, rows = placed.layer.pieces[piece].table.size(); row < rows; ++row, ++placement) {
      if (placement->left_out) continue;
      std::uint32_t& open = open_hands[placement->section];
      if (open == kNone || hands[open].size() == kRowsPerFragment) {
        open = static_cast<std::uint32_t>(hands.size());
        hands.emplace_back();
      }
      hands[open].push_back({piece, row});
    }
  }
  return hands;
}

}  // namespace

void cut_fragments(const PlacedLayer& placed, Sources& sources, const BakeTarget& target,
                   const FragmentReceiver& receiver) {
  const Vocabulary& vocabulary = sources.vocabulary();
  const Layer& layer = placed.layer;
  const std::vector<BulkArray<LayerRow>> hands = deal_rows(placed);
  const std::vector<std::uint32_t> firsts = first_rows_of(layer.pieces);
  const auto placement_of = [&](LayerRow at) -> const Placement& {
    return placed.placements[firsts[at.piece] + at.row];
  };
  std::vector<RigParts> rigs(layer.pieces.size());
  tbb::parallel_for(std::size_t{0}, rigs.size(), [&](std::size_t piece) {
    rigs[piece] = rig_parts(layer.pieces[piece], placed.cluster.left_out, sources);
  });
  receiver.expect(hands.size());
  for_each_index(hands.size(), 1, [&](std::size_t index) {
    const BulkArray<LayerRow>& rows = hands[index];
    Fragment fragment{placed.cluster.sections[placement_of(rows[0]).section]};
    fragment.table.expect_rows(rows.size());
    fragment.depths.reserve(rows.size());
    fragment.parents.reserve(rows.size());
    FragmentWriter writer(fragment, placed.cluster, vocabulary, target);
    for (const LayerRow at : rows) {
      writer.add(layer.pieces[at.piece], at.row, placed.bindings.referents[at.piece], rigs[at.piece], placement_of(at));
    }
    receiver.take(index, std::move(fragment));
  });
}

}  // namespace kiln::baker
