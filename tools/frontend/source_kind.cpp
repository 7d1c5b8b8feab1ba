#include "source_kind.hpp"

#include <string>
#include <utility>

#include "console/wording.hpp"

namespace kiln::cli {

SourceKind source_kind(std::string_view name) {
  constexpr std::pair<std::string_view, SourceKind> kSuffixes[] = {
      {".fbs", SourceKind::Schema},         {".scene.json", SourceKind::Scene}, {".layer.json", SourceKind::Layer},
      {".prefab.json", SourceKind::Prefab}, {".blob.json", SourceKind::Blob},   {".gltf", SourceKind::Model},
      {".glb", SourceKind::Model}};
  const std::string lower = ascii_lower(name);
  for (const auto& [suffix, kind] : kSuffixes) {
    if (lower.ends_with(suffix)) return kind;
  }
  return name == "kiln.json" ? SourceKind::Settings : SourceKind::None;
}

}  // namespace kiln::cli
