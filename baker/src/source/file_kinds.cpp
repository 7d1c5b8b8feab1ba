#include "source/file_kinds.hpp"

#include <utility>

#include "source/paths.hpp"

namespace kiln::baker {

FileKind kind_by_suffix(std::string_view path) {
  static constexpr std::pair<std::string_view, FileKind> kSuffixes[] = {
      {".scene.json", FileKind::Scene}, {".layer.json", FileKind::Layer}, {".prefab.json", FileKind::Prefab},
      {".blob.json", FileKind::Blob},   {".glb", FileKind::Model},        {".gltf", FileKind::Model},
      {".fbs", FileKind::Schema},       {".png", FileKind::Image},        {".jpg", FileKind::Image},
      {".jpeg", FileKind::Image},       {".webp", FileKind::Image},       {".ktx2", FileKind::Image}};
  for (const auto& [suffix, kind] : kSuffixes) {
    if (has_suffix(path, suffix)) return kind;
  }
  return FileKind::Other;
}

Address split_address(std::string_view text, const Inputs& inputs) {
  for (std::size_t mark = text.find('#'); mark != std::string_view::npos; mark = text.find('#', mark + 1)) {
    const FileKind kind = inputs.kind_of(text.substr(0, mark));
    if (kind == FileKind::Model || kind == FileKind::Scene || kind == FileKind::Prefab)
      return {text.substr(0, mark), text.substr(mark + 1)};
  }
  return {text, {}};
}

}  // namespace kiln::baker
