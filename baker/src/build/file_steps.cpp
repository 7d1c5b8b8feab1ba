#include "build/file_steps.hpp"

#include "build/baker_context.hpp"
#include "build/import_step.hpp"
#include "build/texture_steps.hpp"
#include "custom/compiled_types.hpp"
#include "custom/custom_bakers.hpp"
#include "resolve/model_entities.hpp"
#include "resolve/prefab.hpp"

namespace kiln::baker {
namespace {

std::optional<ModelFile> need_model(const std::string& file, StepContext& context) {
  const CookedModel* model = context.need(CookModel{file});
  if (model == nullptr) return std::nullopt;
  return ModelFile{file, *model};
}

std::optional<CookedAsset> plain_bytes(const std::string& file, StepContext& context) {
  std::optional<Bytes> bytes = read_file(file, context, context.diagnostics());
  if (!bytes) return std::nullopt;
  if (!is_lfs_pointer(bytes->span())) return CookedAsset{.path = file, .bytes = *std::move(bytes)};
  context.diagnostics().error({.file = file}, std::string(lfs_pointer_message));
  return std::nullopt;
}

std::optional<CookedAsset> only_asset_of(const std::string& file, StepContext& context) {
  if (context.kind_of(file) == FileKind::Image) return image_asset_of(file, context);
  if (context.kind_of(file) != FileKind::Blob) return plain_bytes(file, context);
  const CookedBlob* blob = context.need(CookBlob{file});
  return blob != nullptr ? std::optional(blob->asset) : std::nullopt;
}

}  // namespace

std::optional<Project> ReadProject::run(StepContext& context) const {
  return read_project(context.settings().target, context, context.diagnostics());
}

std::optional<Vocabulary> ReadSchemas::run(StepContext& context) const {
  const Project* project = context.need(ReadProject{});
  if (project == nullptr) return std::nullopt;
  std::optional<Schemas> schemas = Schemas::read(project->schemas, context, context.diagnostics());
  if (!schemas) return std::nullopt;
  project->target.check(*schemas, context.diagnostics());
  for (const auto* rules : {&project->import_rules, &project->other_rules}) {
    for (const ImportRule& rule : *rules) check_components(rule, *schemas, context.diagnostics());
  }
  return std::optional<Vocabulary>(*std::move(schemas));
}

std::optional<ImportSettings> MatchRules::run(StepContext& context) const {
  return settings_for(file, context.need(ReadProject{})->import_rules);
}

std::optional<CookedModel> CookModel::run(StepContext& context) const {
  StepTextures textures(context);
  return cook_model(file, context.need(MatchRules{file})->cook, context, context.diagnostics(), &textures);
}

std::optional<const BlobSchema*> ReadBlobType::run(StepContext& context) const {
  StepSources sources(context);
  const detail::Importer* importer = importer_for(file, context.settings().custom);
  if (importer == nullptr) return read_blob_type(file, sources, context.diagnostics());
  const BlobSchema* type = nullptr;
  BakerContext(context).call(
      importer->name, [&] { return Location{.file = file}; },
      [&] { type = &declared(*importer->blob_type, sources.vocabulary().schemas); });
  return type;
}

std::optional<CookedBlob> CookBlob::run(StepContext& context) const {
  StepSources sources(context);
  if (!context.is_imported(file)) return cook_blob(file, sources, context.diagnostics());
  const ImportFile::Output* imported = context.need(ImportFile{file});
  if (imported == nullptr) return std::nullopt;
  const BlobLayout& type = sources.blob_type(file)->layout;
  return CookedBlob{{file, &type, imported->bytes, assets_in(type, imported->bytes.span())}, imported->asset_sources};
}

std::optional<AssetSet> CookAssets::run(StepContext& context) const {
  AssetSet assets;
  if (context.kind_of(file) == FileKind::Model) {
    const CookedModel* model = context.need(CookModel{file});
    if (model == nullptr) return std::nullopt;
    for (const CookedAsset& asset : model->assets) assets.emplace(Asset::of(asset.path), asset);
    return assets;
  }
  std::optional<CookedAsset> asset = only_asset_of(file, context);
  if (!asset) return std::nullopt;
  assets.emplace(Asset::of(file), *std::move(asset));
  return assets;
}

std::optional<Nesting> CheckNesting::run(StepContext& context) const {
  const auto outline_of = [&](const std::string& path) -> const PrefabOutline& {
    return *context.need(OutlinePrefab{path});
  };
  return check_nesting(file, outline_of, context.diagnostics());
}

std::string ResolvePlaceable::key() const {
  std::string key = step_key({"resolve placeable", name.source.file, name.source.node});
  for (const auto& [id, source] : name.substitutions) key += step_key({id, source.file, source.node});
  return key;
}

std::optional<Placeable> ResolvePlaceable::run(StepContext& context) const {
  StepSources sources(context);
  const std::string& file = name.source.file;
  if (context.kind_of(file) == FileKind::Prefab) {
    if (*context.need(CheckNesting{file}) != Nesting::Sound) return std::nullopt;
    return resolve_prefab(name, sources, context.diagnostics());
  }
  if (!name.substitutions.empty())
    return substitute_nodes(*sources.placeable({name.source}), name.substitutions, sources);
  const std::optional<ModelFile> model = need_model(file, context);
  if (!model) return std::nullopt;
  return model_as_instance(*model, name.source.node, sources, context.diagnostics());
}

std::optional<Layer> ResolveLayer::run(StepContext& context) const {
  StepSources sources(context);
  Layer layer{.path = file};
  if (context.kind_of(file) == FileKind::Model) {
    if (const auto model = need_model(file, context))
      layer.pieces.push_back(model_as_scene(*model, sources, context.diagnostics()));
  } else if (context.kind_of(file) == FileKind::Prefab) {
    if (const Placeable* prefab = sources.placeable({{file}}))
      layer.pieces.push_back(prefab_as_scene(*prefab, sources.vocabulary()));
  } else {
    return resolve_layer(file, sources, context.diagnostics());
  }
  layer.complete = !layer.pieces.empty();
  return layer;
}

std::optional<IdIndex> SummarizeLayer::run(StepContext& context) const {
  const Layer& layer = *context.need(ResolveLayer{file});
  return IdIndex(layer.pieces, layer.complete);
}

}  // namespace kiln::baker
