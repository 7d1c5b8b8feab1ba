#include "steps/layer_steps.hpp"

#include <fmt/core.h>

#include "base/soundness.hpp"
#include "resolve/model_entities.hpp"
#include "resolve/prefab.hpp"
#include "steps/asset_steps.hpp"
#include "steps/project_steps.hpp"
#include "steps/step_sources.hpp"

namespace kiln::baker {
namespace {

std::string address_of(const ModelOrPrefab& source) {
  return source.node.empty() ? source.file : source.file + "#" + source.node;
}

Layer whole_file_as_layer(const std::string& file, StepSources& sources, Diagnostics& diagnostics) {
  Layer layer{.path = file};
  if (sources.inputs().kind_of(file) == FileKind::Model) {
    if (const CookedModel* model = sources.model(file))
      layer.pieces.push_back(model_as_scene({file, *model}, sources, diagnostics));
  } else if (const Placeable* prefab = sources.placeable({{file}})) {
    layer.pieces.push_back(prefab_as_scene(*prefab, sources.vocabulary()));
  }
  layer.ids = {layer.pieces, !layer.pieces.empty()};
  return layer;
}

}  // namespace

std::optional<Nesting> CheckNesting::run(StepContext& context) const {
  const auto outline_of = [&](const std::string& path) -> const PrefabOutline& {
    return *context.need(OutlinePrefab{path});
  };
  return check_nesting(file, outline_of, context.limits(), context.diagnostics());
}

std::string ResolvePlaceable::subject() const {
  std::string text = address_of(name.source);
  for (const auto& [id, source] : name.substitutions) text += fmt::format(", with {} from {}", id, address_of(source));
  return text;
}

void ResolvePlaceable::lead(StepContext& context) const {
  if (context.kind_of(name.source.file) == FileKind::Prefab) return context.watch_file(name.source.file);
  context.watch(DescribeModel{name.source.file});
}

std::optional<Placeable> ResolvePlaceable::run(StepContext& context) const {
  StepSources sources(context);
  const std::string& file = name.source.file;
  if (context.kind_of(file) == FileKind::Prefab) {
    if (*context.need(CheckNesting{file}) != Nesting::Sound) return std::nullopt;
    return resolve_prefab(name, sources, context.diagnostics());
  }
  if (!name.substitutions.empty())
    return substitute_nodes(require_present(sources.placeable({name.source})), name.substitutions, sources);
  const CookedModel* model = sources.model(file);
  if (model == nullptr) return std::nullopt;
  return model_as_instance({file, *model}, name.source.node, sources, context.diagnostics());
}

std::optional<Layer> ResolveLayer::run(StepContext& context) const {
  StepSources sources(context);
  const FileKind kind = context.kind_of(file);
  Layer layer = kind == FileKind::Model || kind == FileKind::Prefab
                    ? whole_file_as_layer(file, sources, context.diagnostics())
                    : resolve_layer(file, sources, context.diagnostics());
  layer.has_errors = context.has_errors();
  return layer;
}

std::optional<LayerSummary> SummarizeLayer::run(StepContext& context) const {
  const Layer& layer = *context.need(ResolveLayer{file});
  const Vocabulary& vocabulary = require_present(context.need(ReadSchemas{}));
  AssetSources sources;
  for (const Resolved& piece : layer.pieces) sources.insert(piece.asset_sources.begin(), piece.asset_sources.end());
  return LayerSummary{layer.settings,
                      std::move(sources),
                      layer.ids.complete(),
                      {id_hashes_of(layer), context},
                      {id_details_of(layer, vocabulary), context},
                      {outer_ids_of(layer, vocabulary), context},
                      {former_ids_of(layer), context}};
}

}  // namespace kiln::baker
