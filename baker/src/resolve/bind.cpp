#include "resolve/bind.hpp"

#include <fmt/format.h>

#include <map>

#include "kiln/baker/spelling.hpp"
#include "resolve/references.hpp"

namespace kiln::baker {
namespace {

class Binder {
 public:
  Binder(const LayerInScene& layer, Scenes& scenes, Sources& sources, Diagnostics& diagnostics)
      : layer_(layer),
        scenes_(scenes),
        vocabulary_(sources.vocabulary()),
        locator_(sources.inputs()),
        diagnostics_(diagnostics) {}

  Bindings run() {
    for (const Resolved& piece : layer_.layer.pieces) bindings_.targets.push_back(bind_piece(piece));
    return std::move(bindings_);
  }

 private:
  // Going by the rows, not by the list, passes over references that were later overwritten.
  std::vector<Target> bind_piece(const Resolved& piece) {
    std::vector<Target> targets(piece.references.size());
    std::uint32_t row = 0;
    const auto bind_soft = [&](std::uint32_t index) { targets[index] = find(piece, row, piece.references[index]); };
    const auto bind_hard = [&](std::uint32_t index) {
      bind_soft(index);
      if (targets[index].hash != 0 && targets[index].layer != layer_.position) {
        bindings_.tied_layers.insert(targets[index].layer);
      }
    };
    for (; row < piece.table.size() && !targets.empty(); ++row) {
      if (piece.placings[row].parent_reference != kNone) bind_hard(piece.placings[row].parent_reference);
      for_each_reference(piece, row, &NamingFields::entities, vocabulary_, bind_hard);
      for_each_reference(piece, row, &NamingFields::links, vocabulary_, bind_soft);
    }
    return targets;
  }

  Target find(const Resolved& piece, std::uint32_t row, const Reference& reference) {
    if (reference.dangling) return {};
    const std::string& scene = reference.scene.empty() ? layer_.scene : reference.scene;
    if (scene == layer_.scene) {
      if (const auto found = layer_.summary.find(reference.id)) return target_of(*found, layer_.position);
    }
    const IdIndex& ids = scenes_.ids(scene);
    if (const auto found = ids.find(reference.id)) return target_of(*found, found->entry->layer);
    if (ids.may_have_lost(reference.id)) return {};
    // A prefab has checked its own references, so one of them can only have lost its target since.
    if (reference.origin.file != 0 && reference.scene.empty()) {
      diagnostics_.error(
          locator_.locate_row(piece, row),
          fmt::format("{} refers to {}, which {}", in_quotes(piece.table.id(row)), in_quotes(reference.id),
                      reference.origin.offset == kNone ? "is not placed with it" : "an override has taken away"),
          {{locator_.locate(piece, reference.origin), "the reference is here"}});
    } else {
      diagnostics_.error(
          locator_.locate(piece, reference.origin),
          fmt::format("{} has no entity {}{}", scene, in_quotes(reference.id), hint(scene, reference.id)));
    }
    return {};
  }

  static Target target_of(const IdIndex::Found& found, std::uint32_t layer) {
    return {found.entry->hash, layer, found.entry->at, static_cast<std::uint32_t>(found.id.size())};
  }

  // A hint reads every id that it might suggest. In a large scene only the first layers get to search all of it, and
  // the others search themselves.
  std::string hint(const std::string& scene, std::string_view id) {
    constexpr std::size_t kMostIdsSearched = 2'000'000;
    if (!hints_.spend()) return "";
    const bool whole = scenes_.ids(scene).entries().size() * layer_.position <= kMostIdsSearched;
    if (!whole && scene != layer_.scene) return "";
    const auto [known, is_new] = ids_by_scene_.try_emplace(scene);
    std::string hidden;
    for (const Layer* layer : whole ? scenes_.layers(scene) : std::vector{&layer_.layer}) {
      for (const Resolved& piece : layer->pieces) {
        if (hidden.empty()) hidden = explain_hidden_joint(id, piece);
        for (std::uint32_t row = 0; is_new && row < piece.table.size(); ++row)
          known->second.push_back(piece.table.id(row));
      }
    }
    if (!hidden.empty()) return hidden;
    return explain_missing_id(id, known->second);
  }

  const LayerInScene& layer_;
  Scenes& scenes_;
  const Vocabulary& vocabulary_;
  Locator locator_;
  Diagnostics& diagnostics_;
  Bindings bindings_;
  std::map<std::string, std::vector<std::string_view>> ids_by_scene_;
  HintBudget hints_;
};

}  // namespace

Bindings bind(const LayerInScene& layer, Scenes& scenes, Sources& sources, Diagnostics& diagnostics) {
  return Binder(layer, scenes, sources, diagnostics).run();
}

}  // namespace kiln::baker
