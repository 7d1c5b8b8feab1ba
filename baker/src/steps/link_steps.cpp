#include "steps/link_steps.hpp"

#include <tbb/collaborative_call_once.h>

#include <algorithm>
#include <mutex>

#include "base/in_parallel.hpp"
#include "base/soundness.hpp"
#include "graph/step_graph.hpp"

namespace kiln::baker {

class IndexScene::Index {
 public:
  explicit Index(const ListLayers::Output& layers) : layers_(layers), details_(layers.files.size()) {}

  const ListLayers::Output& layers() const { return layers_; }

  const SceneIds& ids(StepContext& context) {
    tbb::collaborative_call_once(built_, [&] { build(context); });
    return ids_.value();
  }

 private:
  struct LazyDetails {
    std::mutex mutex;
    std::shared_ptr<const IdDetails> value;
  };

  void build(StepContext& context) {
    const std::vector<const LayerSummary*>& summaries = layers_.summaries;
    std::vector<Payload> payloads;
    for (const LayerSummary* summary : summaries) {
      payloads.insert(payloads.end(), {summary->id_hashes.payload(), summary->id_details.payload()});
    }
    context.fetch(payloads);
    std::vector<SceneIds::Hashes> hashes(summaries.size());
    in_parallel(hashes.size(), [&](std::size_t layer) {
      hashes[layer] = summaries[layer]->id_hashes.load();
      require_sound(summaries[layer]->id_hashes.is_loaded() || std::ranges::is_sorted(*hashes[layer]));
    });
    const auto details_of = [this](std::uint32_t layer) -> const IdDetails& {
      const std::lock_guard lock(details_[layer].mutex);
      if (!details_[layer].value) details_[layer].value = layers_.summaries[layer]->id_details.load();
      return *details_[layer].value;
    };
    ids_.emplace(std::move(hashes), details_of, std::ranges::all_of(summaries, &LayerSummary::complete));
  }

  const ListLayers::Output& layers_;
  std::vector<LazyDetails> details_;
  tbb::collaborative_once_flag built_;
  std::optional<SceneIds> ids_;
};

std::optional<ListLayers::Output> ListLayers::run(StepContext& context) const {
  Output layers{context.need(SummarizeLayer{file})->settings.includes};
  layers.files.insert(layers.files.begin(), file);
  layers.summaries = context.need_all(steps_for<SummarizeLayer>(layers.files));
  return layers;
}

std::optional<SceneSettings> SettleScene::run(StepContext& context) const {
  const auto& [files, summaries] = *context.need(ListLayers{file});
  std::vector<const LayerSettings*> layers;
  layers.reserve(summaries.size());
  for (const LayerSummary* summary : summaries) layers.push_back(&summary->settings);
  return settings_of(files, layers, context, context.diagnostics());
}

void IndexScene::fingerprint(const Output& index, Encoder& out) {
  out(index->layers().files);
  for (const LayerSummary* summary : index->layers().summaries)
    out(summary->complete, summary->id_hashes, summary->id_details);
}

std::optional<IndexScene::Output> IndexScene::run(StepContext& context) const {
  return std::make_shared<Index>(*context.need(ListLayers{file}));
}

// Each layer is in one cluster.
bool LinkScene::Output::is_sound() const {
  std::vector<std::string_view> layers;
  for (const std::vector<std::string>& cluster : clusters) {
    if (cluster.empty() || !ascends(cluster)) return false;
    layers.insert(layers.end(), cluster.begin(), cluster.end());
  }
  std::ranges::sort(layers);
  return std::ranges::equal(layers, referents, {}, {},
                            [](const auto& entry) -> std::string_view { return entry.first; });
}

std::optional<LinkScene::Output> LinkScene::run(StepContext& context) const {
  const ListLayers::Output& all = *context.need(ListLayers{file});
  std::vector<Payload> payloads;
  for (const LayerSummary* summary : all.summaries) {
    payloads.insert(payloads.end(), {summary->outer_ids.payload(), summary->former_ids.payload()});
  }
  context.fetch(payloads);
  std::vector<LayerToLink> layers(all.files.size());
  in_parallel(layers.size(), [&](std::size_t layer) {
    layers[layer] = {all.summaries[layer]->outer_ids.load(), all.summaries[layer]->former_ids.load()};
  });

  StepScenes scenes(context);
  const bool has_cells = context.need(SettleScene{file})->cell_sizes.contains("");
  Linked linked = link(file, layers, has_cells, scenes, context, context.diagnostics());
  Output output;
  for (std::size_t layer = 0; layer < layers.size(); ++layer)
    output.referents.try_emplace(all.files[layer], std::move(linked.referents[layer]), context);
  for (const std::vector<std::uint32_t>& cluster : linked.clusters) {
    std::vector<std::string>& files = output.clusters.emplace_back();
    for (const std::uint32_t layer : cluster) files.push_back(all.files[layer]);
    std::ranges::sort(files);
  }
  return output;
}

std::optional<OuterReferents> PickReferents::run(StepContext& context) const {
  const std::map<std::string, OuterReferents>& all = context.need(LinkScene{file})->referents;
  const auto found = all.find(layer);
  require_sound(found != all.end());
  return found->second;
}

const SceneIds& StepScenes::ids(const std::string& scene) {
  const SceneIds*& ids = ids_[scene];
  if (ids == nullptr) ids = &(*context_.need(IndexScene{scene}))->ids(context_);
  return *ids;
}

const std::vector<std::string>& StepScenes::layer_files(const std::string& scene) {
  return (*context_.need(IndexScene{scene}))->layers().files;
}

Location StepScenes::locate(const std::string& scene, std::string_view id, Locator& locator) {
  const auto found = ids(scene).find(id);
  if (!found) return {.file = scene};
  const Layer& home = layer(layer_files(scene)[found->entry.place.layer]);
  const LayerRow at = require_at(home.ids.entries(), found->entry.place.position).at;
  return locator.locate_row(home.pieces[at.piece], at.row);
}

}  // namespace kiln::baker
