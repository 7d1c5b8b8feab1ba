#include "link/bind.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/soundness.hpp"
#include "kiln/baker/spelling.hpp"
#include "resolve/references.hpp"

namespace kiln::baker {
namespace {

class Binder {
 public:
  Binder(const LayerInCluster& layer, Scenes& scenes, Sources& sources, Diagnostics& diagnostics)
      : layer_(layer),
        own_(*layer.cluster[layer.member]),
        scenes_(scenes),
        vocabulary_(sources.vocabulary()),
        locator_(sources.inputs()),
        diagnostics_(diagnostics) {}

  Bindings run() {
    for (const Resolved& piece : own_.pieces) bindings_.referents.push_back(bind_piece(piece));
    return std::move(bindings_);
  }

 private:
  std::vector<Referent> bind_piece(const Resolved& piece) {
    std::vector<Referent> referents(piece.references.size());
    for_each_used_reference(piece, vocabulary_, [&](std::uint32_t row, std::uint32_t index, Tie tie) {
      referents[index] = find(piece, row, piece.references[index], tie);
    });
    return referents;
  }

  Referent find(const Resolved& piece, std::uint32_t row, const Reference& reference, Tie tie) {
    if (reference.dangling) return {};
    if (const auto found = reference.scene.empty() ? own_.ids.find(reference.id) : std::nullopt)
      return {found->entry.hash, layer_.member, found->entry.at, static_cast<std::uint32_t>(found->id.size())};
    const auto known = std::ranges::lower_bound(layer_.outer_referents, std::tie(reference.scene, reference.id), {},
                                                [](const OuterReferent& one) { return std::tie(one.scene, one.id); });
    const OuterReferent& outer = require_at(layer_.outer_referents, known - layer_.outer_referents.begin());
    if (outer.hash != 0) return referent_of(outer, tie);
    if (outer.may_be_lost) return {};
    const std::string& scene = reference.scene.empty() ? layer_.scene : reference.scene;
    // A prefab has checked its own references, so one of them can only have lost its referent since.
    if (reference.origin.file != 0 && reference.scene.empty()) {
      diagnostics_.error(
          locator_.locate_row(piece, row),
          fmt::format("{} refers to {}, which {}", in_quotes(piece.table.id(row)), in_quotes(reference.id),
                      reference.origin.value == kNone ? "is not placed with it" : "an override has taken away"),
          {{locator_.locate(piece, reference.origin), "the reference is here"}});
    } else {
      diagnostics_.error(
          locator_.locate(piece, reference),
          fmt::format("{} has no entity {}{}", scene, in_quotes(reference.id), hint(scene, reference.id)));
    }
    return {};
  }

  Referent referent_of(const OuterReferent& outer, Tie tie) const {
    if (tie == Tie::Link || outer.tied_layer.empty())
      return {.hash = tie != Tie::Link && outer.left_out ? 0 : outer.hash, .id_length = outer.id_length};
    const auto other = std::ranges::lower_bound(layer_.cluster, outer.tied_layer, {}, &Layer::path);
    const auto member = static_cast<std::uint32_t>(other - layer_.cluster.begin());
    return {outer.hash, member, require_present(require_at(layer_.cluster, member)->ids.find_hash(outer.hash)).at,
            outer.id_length};
  }

  // A hint reads every id that it might suggest. In a large scene only the first layers get to search all of it, and
  // the others search themselves.
  std::string hint(const std::string& scene, std::string_view id) {
    constexpr std::size_t kMostIdsSearched = 2'000'000;
    if (!hints_.spend()) return "";
    const std::vector<std::string>& files = scenes_.layer_files(layer_.scene);
    const auto position = static_cast<std::size_t>(std::ranges::find(files, own_.path) - files.begin());
    const bool whole = scenes_.ids(scene).size() * position <= kMostIdsSearched;
    if (!whole && scene != layer_.scene) return "";
    const auto [known, is_new] = ids_by_scene_.try_emplace(scene);
    std::string hidden;
    for (const std::string& file : whole ? scenes_.layer_files(scene) : std::vector{own_.path}) {
      for (const Resolved& piece : scenes_.layer(file).pieces) {
        if (hidden.empty()) hidden = explain_hidden_joint(id, piece);
        for (std::uint32_t row = 0; is_new && row < piece.table.size(); ++row)
          known->second.push_back(piece.table.id(row));
      }
    }
    if (!hidden.empty()) return hidden;
    return explain_missing_id(id, known->second);
  }

  const LayerInCluster& layer_;
  const Layer& own_;
  Scenes& scenes_;
  const Vocabulary& vocabulary_;
  Locator locator_;
  Diagnostics& diagnostics_;
  Bindings bindings_;
  std::map<std::string, std::vector<std::string_view>> ids_by_scene_;
  HintBudget hints_;
};

}  // namespace

Bindings bind(const LayerInCluster& layer, Scenes& scenes, Sources& sources, Diagnostics& diagnostics) {
  return Binder(layer, scenes, sources, diagnostics).run();
}

}  // namespace kiln::baker
