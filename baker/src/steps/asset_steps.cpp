#include "steps/asset_steps.hpp"

#include <fmt/core.h>

#include "base/soundness.hpp"
#include "custom/compiled_types.hpp"
#include "custom/custom_bakers.hpp"
#include "graph/step_graph.hpp"
#include "source/read_file.hpp"
#include "steps/baker_context.hpp"
#include "steps/codecs.hpp"
#include "steps/import_step.hpp"
#include "steps/project_steps.hpp"
#include "steps/step_settings.hpp"
#include "steps/step_sources.hpp"
#include "steps/texture_steps.hpp"

namespace kiln::baker {

CookModel CookModel::of(const std::string& file, StepContext& context) {
  return {file, *context.need(MatchCookRules{file})};
}

std::optional<CookedModel> CookModel::run(StepContext& context) const {
  StepTextures textures(file, context);
  return cook_model(file, settings, context, context.diagnostics(), &textures);
}

void DescribeModel::fingerprint(const Output& model, Encoder& out) {
  const auto& [nodes, by_id, scenes, variants, skeleton, clips, assets] = *model;
  out(nodes, scenes, variants, skeleton, clips);
}

std::optional<const CookedModel*> DescribeModel::run(StepContext& context) const {
  const CookedModel* model = context.need(CookModel::of(file, context));
  return model != nullptr ? std::optional(model) : std::nullopt;
}

std::optional<ListNodes::Output> ListNodes::run(StepContext& context) const {
  Diagnostics ignored;
  const auto model = context.is_imported(file) ? std::nullopt : cook_model(file, {}, context.files_on_disk(), ignored);
  Output names;
  if (!model) return std::make_optional(names);
  names.emplace();
  for (const CookedNode& node : model->nodes) names->emplace_back(node.id, node.name);
  return std::make_optional(std::move(names));
}

std::optional<const BlobSchema*> ReadBlobType::run(StepContext& context) const {
  StepSources sources(context);
  const detail::Importer* importer = importer_for(file, step_settings(context).custom);
  if (importer == nullptr) return read_blob_type(file, sources, context.diagnostics());
  const BlobLayout& made = require_present(importer->blob_type);
  const BlobSchema* type = nullptr;
  BakerContext(context).call(
      importer->name, [&] { return Location{.file = file}; },
      [&] { type = &declared(made, sources.vocabulary().schemas); });
  return type;
}

std::optional<CookedBlob> CookBlob::run(StepContext& context) const {
  StepSources sources(context);
  if (!context.is_imported(file)) return cook_blob(file, sources, context.diagnostics());
  const ImportFile::Output* imported = context.need(ImportFile{file});
  if (imported == nullptr) return std::nullopt;
  const BlobLayout& type = require_present(sources.blob_type(file)).layout;
  const Bytes bytes = imported->bytes.load();
  require_sound(static_cast<bool>(verify_blob(type, bytes.span())));
  return CookedBlob{to_asset(file, type, bytes), imported->asset_sources};
}

CookAssets CookAssets::of(const std::string& file, StepContext& context) {
  if (context.kind_of(file) != FileKind::Image) return {file};
  return {file, context.need(MatchCookRules{file})->textures};
}

std::optional<CookedAsset> CookAssets::run(StepContext& context) const {
  if (context.kind_of(file) == FileKind::Image) {
    const std::optional<RawImage> image = import_image_file(file, context, context.diagnostics());
    StepTextures textures(file, context);
    return image ? cook_image(*image, settings, &textures, context.diagnostics()) : std::nullopt;
  }
  std::optional<Bytes> bytes = read_file(file, context, context.diagnostics());
  if (!bytes) return std::nullopt;
  return CookedAsset{.path = file, .bytes = *std::move(bytes)};
}

std::optional<AssetSet> ListAssets::run(StepContext& context) const {
  std::span<const CookedAsset> all;
  if (context.kind_of(file) == FileKind::Model) {
    if (const CookedModel* model = context.need(CookModel::of(file, context))) all = model->assets;
  } else if (context.kind_of(file) == FileKind::Blob) {
    if (const CookedBlob* blob = context.need(CookBlob{file})) all = {&blob->asset, 1};
  } else if (const CookedAsset* asset = context.need(CookAssets::of(file, context))) {
    all = {asset, 1};
  }
  if (all.empty()) return std::nullopt;
  AssetSet assets;
  for (const CookedAsset& asset : all) assets.emplace(Asset::of(asset.path), asset);
  return assets;
}

std::optional<AssetNames> NameAssets::run(StepContext& context) const {
  const AssetSet* assets = context.need(ListAssets{file});
  if (assets == nullptr) return std::nullopt;
  AssetNames names;
  for (const auto& [id, asset] : *assets)
    names.emplace_hint(names.end(), id, AssetName{asset.path, asset.type != nullptr ? asset.type->name : ""});
  return names;
}

std::string PickAsset::subject() const {
  return fmt::format("{:016x} of {}", asset.id, file);
}

std::optional<CookedAsset> PickAsset::run(StepContext& context) const {
  const AssetSet* assets = context.need(ListAssets{file});
  return assets != nullptr && assets->contains(asset) ? std::optional(assets->at(asset)) : std::nullopt;
}

}  // namespace kiln::baker
