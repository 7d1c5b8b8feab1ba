#include "link/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "base/disjoint_sets.hpp"
#include "base/soundness.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

std::string_view short_id(std::string_view id) {
  return id.substr(id.rfind('/') + 1);
}

class Linker {
 public:
  Linker(const std::string& scene, std::span<const LayerToLink> layers, Scenes& scenes, Inputs& inputs,
         Diagnostics& diagnostics)
      : layers_(layers),
        scenes_(scenes),
        files_(scenes.layer_files(scene)),
        ids_(scenes.ids(scene)),
        locator_(inputs),
        diagnostics_(diagnostics),
        tied_(layers.size()) {}

  Linked run(bool has_cells) {
    for (const auto& [first, second] : ids_.clashes()) report_clash(entity_at(first), entity_at(second));
    check_former_ids();
    find_adopted();
    Linked linked;
    for (std::uint32_t layer = 0; layer < layers_.size(); ++layer) {
      std::vector<OuterReferent>& referents = linked.referents.emplace_back();
      referents.reserve(layers_[layer].outer_ids->size());
      for (const OuterId& outer : *layers_[layer].outer_ids) referents.push_back(referent_of(outer, layer, has_cells));
    }
    linked.clusters.resize(layers_.size());
    for (std::uint32_t layer = 0; layer < layers_.size(); ++layer)
      linked.clusters[tied_.leader(layer)].push_back(layer);
    std::erase_if(linked.clusters, [](const auto& cluster) { return cluster.empty(); });
    return linked;
  }

 private:
  struct Row {
    const Resolved& entities;
    std::uint32_t row;

    std::string_view id() const { return entities.table.id(row); }
  };

  Row entity_at(SceneIds::Place place) {
    const Layer& layer = scenes_.layer(files_[place.layer]);
    const LayerRow at = require_at(layer.ids.entries(), place.position).at;
    return {layer.pieces[at.piece], at.row};
  }

  Location locate(const Row& entity) { return locator_.locate_row(entity.entities, entity.row); }

  void report_clash(const Row& first, const Row& second) {
    const std::string_view id = second.id();
    // An instance's clash stands for those of all that it brings, and the parser reports a key repeated in one file.
    if (id == first.id() && (id.find('/') != id.npos || first.entities.files[0] == second.entities.files[0])) return;

    const Location earlier = locate(first);
    const std::string message =
        id == first.id()
            ? fmt::format("the id {} is already used at {}:{}", in_quotes(id), earlier.file, earlier.line)
            : fmt::format("the ids {} and {} have the same hash; rename one", in_quotes(id), in_quotes(first.id()));
    diagnostics_.error(locate(second), message, {{earlier, "the other one is here"}});
  }

  // A save could not tell which of two entities an id means.
  void check_former_ids() {
    std::vector<std::tuple<std::uint64_t, std::uint32_t, std::uint32_t, std::uint32_t>> entries;
    for (std::uint32_t layer = 0; layer < layers_.size(); ++layer) {
      for (const auto& [hash, piece, position] : *layers_[layer].former_ids)
        entries.emplace_back(hash, layer, piece, position);
    }
    std::ranges::sort(entries);
    const auto renamed_at = [&](std::size_t at) {
      const auto [hash, layer, piece, position] = entries[at];
      const Resolved& entities = require_at(scenes_.layer(files_[layer]).pieces, piece);
      const FormerId& former = require_at(entities.former_ids, position);
      return std::pair(Row{entities, former.row}, std::string_view(former.id));
    };
    for (std::size_t at = 0; at < entries.size(); ++at) {
      const std::uint64_t hash = std::get<0>(entries[at]);
      const std::optional<SceneIds::Place> present = ids_.find_place(hash);
      if (!present && (at == 0 || std::get<0>(entries[at - 1]) != hash)) continue;
      const auto [entity, former] = renamed_at(at);
      const bool follows_from_above = short_id(entity.id()) == short_id(former) && entity.id() != former;
      if (follows_from_above) continue;

      const Row other = present ? entity_at(*present) : renamed_at(at - 1).first;
      diagnostics_.error(locate(entity),
                         fmt::format("{} cannot be renamed from {}, which is {} id of {}", in_quotes(entity.id()),
                                     in_quotes(former), present ? "the" : "already a former", in_quotes(other.id())),
                         {{locate(other), "that entity is here"}});
    }
  }

  void find_adopted() {
    for (const LayerToLink& layer : layers_) {
      for (const OuterId& outer : *layer.outer_ids) {
        const auto found = outer.tie == Tie::Parent ? ids_.find(outer.id) : std::nullopt;
        if (found) adopted_.insert(found->entry.hash);
      }
    }
  }

  bool is_global(const SceneIds::Entry& entry, bool has_cells) const {
    if (entry.home == Home::Unknown) return false;
    return entry.home == Home::Global || !has_cells ||
           (entry.home == Home::GlobalWithoutChildren && !adopted_.contains(entry.hash));
  }

  OuterReferent referent_of(const OuterId& outer, std::uint32_t layer, bool has_cells) {
    require_sound(outer.tie == Tie::Link || outer.scene.empty());
    const SceneIds& ids = outer.scene.empty() ? ids_ : scenes_.ids(outer.scene);
    // Most links need none of their referent's details, which would have to be read from the cache.
    if (const std::uint64_t hash = hash_name(outer.id); outer.tie == Tie::Link && ids.find_place(hash))
      return {outer.scene, outer.id, hash, static_cast<std::uint32_t>(outer.id.size())};
    const auto found = ids.find(outer.id);
    if (!found) return {.scene = outer.scene, .id = outer.id, .may_be_lost = ids.may_have_lost(outer.id)};
    OuterReferent referent{outer.scene, outer.id, found->entry.hash, static_cast<std::uint32_t>(found->id.size())};
    if (outer.tie == Tie::Link) return referent;
    if (outer.tie == Tie::Entity && is_global(found->entry, has_cells)) {
      referent.left_out = found->entry.left_out;
    } else {
      referent.tied_layer = files_[found->entry.place.layer];
      tied_.join(found->entry.place.layer, layer);
    }
    return referent;
  }

  std::span<const LayerToLink> layers_;
  Scenes& scenes_;
  const std::vector<std::string>& files_;
  const SceneIds& ids_;
  Locator locator_;
  Diagnostics& diagnostics_;
  DisjointSets tied_;
  std::unordered_set<std::uint64_t> adopted_;  // entities with a child in another layer
};

}  // namespace

Linked link(const std::string& scene, std::span<const LayerToLink> layers, bool has_cells, Scenes& scenes,
            Inputs& inputs, Diagnostics& diagnostics) {
  return Linker(scene, layers, scenes, inputs, diagnostics).run(has_cells);
}

}  // namespace kiln::baker
