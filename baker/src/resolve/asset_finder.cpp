#include "resolve/asset_finder.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::baker {

Asset AssetFinder::find(JsonValue text, std::string_view type) {
  std::optional<Named> found = look_up(text);
  if (!found) return {};
  if (!type.empty() && found->type != type) {
    diagnostics_.error(text.location(),
                       fmt::format("this field takes a {}, but {} is {}", type, in_quotes(found->path),
                                   found->type.empty() ? "plain bytes" : fmt::format("a {}", found->type)));
    return {};
  }
  files_.insert(found->file);
  const Asset asset = Asset::of(found->path);
  named_.try_emplace(asset, *std::move(found));
  return asset;
}

const AssetFinder::Named* AssetFinder::named(Asset asset) const {
  const auto found = named_.find(asset);
  return found != named_.end() ? &found->second : nullptr;
}

const std::string* AssetFinder::find_file(std::string_view typed, JsonValue where) {
  const FoundFile& found = finder_.find(typed);
  return report_found(found, where, diagnostics_) ? &found.path : nullptr;
}

std::optional<AssetFinder::Named> AssetFinder::look_up(JsonValue text) {
  const Address address = split_address(text.text());
  const std::string* file = find_file(address.file, text);
  if (file == nullptr) return std::nullopt;
  const FileKind kind = kind_of(*file);
  if (kind == FileKind::Scene || kind == FileKind::Layer || kind == FileKind::Prefab) {
    diagnostics_.error(text.location(), "a scene, a layer or a prefab cannot be an asset");
    return std::nullopt;
  }
  // Blobs may name each other in a circle, so naming one must not wait for it to be cooked.
  if (kind == FileKind::Blob) {
    const BlobSchema* type = sources_.blob_type(*file);
    return type != nullptr ? std::optional(Named{*file, *file, type->layout.name}) : std::nullopt;
  }

  const AssetSet* assets = sources_.assets(*file);
  if (assets == nullptr) return std::nullopt;
  const auto asset = assets->find(Asset::of(address.part.empty() ? *file : fmt::format("{}#{}", *file, address.part)));
  if (asset == assets->end()) {
    report_missing_part(text, *file, address.part, *assets);
    return std::nullopt;
  }
  return Named{asset->second.path, *file, asset->second.type != nullptr ? asset->second.type->name : ""};
}

void AssetFinder::report_missing_part(JsonValue text, const std::string& file, std::string_view part,
                                      const AssetSet& assets) {
  if (part.empty()) {
    diagnostics_.error(text.location(),
                       fmt::format("name a part of {0}, as in \"{0}#mesh:NAME\" or \"{0}#material:NAME\"", file));
    return;
  }
  const std::string prefix = file + "#";
  std::vector<std::string_view> parts;
  if (hints_.spend()) {
    for (const auto& [id, asset] : assets) {
      if (asset.path.starts_with(prefix)) parts.push_back(std::string_view(asset.path).substr(prefix.size()));
    }
  }
  diagnostics_.error(text.location(),
                     fmt::format("{} has no part {}{}", file, in_quotes(part), explain_missing_id(part, parts)));
}

}  // namespace kiln::baker
