#include "build/link_steps.hpp"

namespace kiln::baker {

std::optional<ListLayers::Output> ListLayers::run(StepContext& context) const {
  Output files = context.need(ResolveLayer{scene})->includes;
  files.insert(files.begin(), scene);
  return files;
}

std::optional<IdIndex> LinkScene::run(StepContext& context) const {
  const auto layer_at = [&](std::uint32_t position) -> const Layer& { return need_layer(scene, position, context); };
  return link(need_for_each_layer<SummarizeLayer>(scene, context), layer_at, context, context.diagnostics());
}

const Layer& need_layer(const std::string& scene, std::uint32_t position, StepContext& context) {
  return *context.need(ResolveLayer{(*context.need(ListLayers{scene}))[position]});
}

const IdIndex& StepScenes::ids(const std::string& scene) {
  const IdIndex*& ids = ids_[scene];
  if (ids == nullptr) ids = context_.need(LinkScene{scene});
  return *ids;
}

Location StepScenes::locate(const std::string& scene, std::string_view id, Locator& locator) {
  const auto found = ids(scene).find(id);
  if (!found) return {.file = scene};
  const LayerRow at = found->entry->at;
  return locator.locate_row(need_layer(scene, found->entry->layer, context_).pieces[at.piece], at.row);
}

}  // namespace kiln::baker
