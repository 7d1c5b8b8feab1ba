#include "resolve/asset_finder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kiln/scenes.hpp"
#include "schema/read_leaf.hpp"

namespace kiln::baker {
namespace {

// Only parts of the `wanted` type are offered, unless that is empty.
std::string explain_missing_part(const std::string& file, std::string_view part, std::string_view wanted,
                                 const AssetNames& assets) {
  const std::string prefix = file + "#";
  std::vector<std::string_view> parts;
  for (const auto& [id, asset] : assets) {
    if (!asset.path.starts_with(prefix) || (!wanted.empty() && asset.type != wanted)) continue;
    const std::string_view other = std::string_view(asset.path).substr(prefix.size());
    if (other.substr(other.find(':') + 1) == part) return fmt::format("; did you mean {}?", in_quotes(other));
    parts.push_back(other);
  }
  std::ranges::sort(parts);
  const std::string hint = explain_missing_id(part, parts);
  return hint.empty() && !parts.empty() ? suggest_or_list(part, parts) : hint;
}

}  // namespace

const CookedAsset* find_model_part(Asset asset, const AssetSources& files, Sources& sources) {
  for (const auto& [file, as_scene] : files) {
    const AssetNames* names = sources.inputs().kind_of(file) == FileKind::Model ? sources.asset_names(file) : nullptr;
    if (names != nullptr && names->contains(asset)) return sources.asset(file, asset);
  }
  return nullptr;
}

Asset AssetFinder::find(JsonValue text, std::string_view type) {
  std::optional<Named> found = look_up(text, type);
  if (!found) return {};
  if (!type.empty() && found->type != type) {
    const bool is_model = found->source.as_scene && sources_.inputs().kind_of(found->path) == FileKind::Model;
    diagnostics_.error(
        text.location(),
        fmt::format("this field takes a {}, but {} is {}{}", type, in_quotes(found->path),
                    found->type.empty() ? "plain bytes" : fmt::format("a {}", found->type),
                    is_model ? R"(; name a part of it, with "#mesh:NAME", "#material:NAME" or "#clip:NAME")" : ""));
    return {};
  }
  files_.insert(found->source);
  const Asset asset = Asset::of(found->path);
  named_.try_emplace(asset, *std::move(found));
  return asset;
}

const AssetFinder::Named* AssetFinder::named(Asset asset) const {
  const auto found = named_.find(asset);
  return found != named_.end() ? &found->second : nullptr;
}

Mesh AssetFinder::mesh(Asset asset) {
  const auto [entry, is_new] = meshes_.try_emplace(asset);
  if (!is_new || !asset) return entry->second;
  const Named* known = named(asset);
  const CookedAsset* cooked =
      known != nullptr ? sources_.asset(known->source.file, asset) : find_model_part(asset, files_, sources_);
  return entry->second = cooked != nullptr ? cooked->as<Mesh>() : Mesh();
}

MaterialList AssetFinder::material_list(Asset asset) {
  const auto [entry, is_new] = material_lists_.try_emplace(asset);
  if (!is_new || !asset || named(asset) != nullptr) return entry->second;
  const CookedAsset* cooked = find_model_part(asset, files_, sources_);
  const bool is_list = cooked != nullptr && cooked->is<MaterialList>();
  return entry->second = is_list ? cooked->as<MaterialList>() : MaterialList();
}

const std::string* AssetFinder::find_file(std::string_view typed, JsonValue where) {
  const FoundFile& found = finder_.find(typed);
  return report_found(found, where, diagnostics_) ? &found.path : nullptr;
}

std::optional<AssetFinder::Named> AssetFinder::look_up(JsonValue text, std::string_view wanted) {
  const Address address = split_address(text.text(), sources_.inputs());
  const std::string* file = find_file(address.file, text);
  if (file == nullptr) return std::nullopt;
  const FileKind kind = sources_.inputs().kind_of(*file);
  const bool is_authored = kind == FileKind::Scene || kind == FileKind::Prefab;
  if (kind == FileKind::Layer || (is_authored && !address.part.empty())) {
    diagnostics_.error(text.location(), "a part of a scene or a prefab cannot be an asset; name a whole one");
    return std::nullopt;
  }
  if (is_authored || (kind == FileKind::Model && address.part.empty())) {
    return Named{*file, {*file, true}, BlobTraits<Scene>::layout.name};
  }
  if (kind == FileKind::Image && sources_.cook_settings(*file).textures.storage == TextureStorage::None)
    return std::nullopt;
  // Blobs may name each other in a circle, so naming one must not wait for it to be cooked.
  if (kind == FileKind::Blob) {
    const BlobSchema* type = sources_.blob_type(*file);
    return type != nullptr ? std::optional(Named{*file, {*file}, type->layout.name}) : std::nullopt;
  }

  const AssetNames* assets = sources_.asset_names(*file);
  if (assets == nullptr) return std::nullopt;
  const auto asset = assets->find(Asset::of(address.part.empty() ? *file : fmt::format("{}#{}", *file, address.part)));
  if (asset == assets->end()) {
    const std::string hint = hints_.spend() ? explain_missing_part(*file, address.part, wanted, *assets) : "";
    diagnostics_.error(text.location(), fmt::format("{} has no part {}{}", *file, in_quotes(address.part), hint));
    return std::nullopt;
  }
  return Named{asset->second.path, {*file}, asset->second.type};
}

}  // namespace kiln::baker
