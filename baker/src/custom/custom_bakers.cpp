#include "custom/custom_bakers.hpp"

#include <algorithm>

#include "source/paths.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {

Location SourceFile::locate(std::size_t offset) const {
  constexpr std::size_t kLongestLine = 4096;
  const std::string_view text = bytes.text();
  offset = std::min(offset, text.size());
  const std::size_t start = text.substr(0, offset).rfind('\n') + 1;
  const std::size_t end = std::min({text.find('\n', offset), text.size(), offset + kLongestLine});
  const auto line = static_cast<std::uint32_t>(1 + std::ranges::count(text.substr(0, start), '\n'));

  Diagnostics not_text;
  const auto source = SourceText::decode(path, bytes.span().subspan(start, end - start), not_text);
  const std::size_t dropped =
      source ? end - start - std::min(end - start, source->text().size()) : 0;  // a byte order mark
  Location location =
      source ? source->locate(static_cast<std::uint32_t>(offset - start - std::min(dropped, offset - start)))
             : Location{.file = path};
  location.line = line;
  return location;
}

void CustomBakers::add_importer(std::string name, std::string suffix, ImportsAs kind,
                                std::function<std::optional<std::string>(const SourceFile&, Context&)> run) {
  importers_.push_back({std::move(name), std::move(suffix), kind, nullptr,
                        [run = std::move(run)](const SourceFile& file, BlobContext& context) {
                          std::optional<std::string> made = run(file, context);
                          return made ? std::optional(Bytes::adopt(*std::move(made))) : std::nullopt;
                        }});
}

const CustomBakers::Importer* importer_for(std::string_view path, const CustomBakers* custom) {
  if (custom == nullptr || custom->importers().empty()) return nullptr;
  const FileKind kind = kind_by_suffix(path);
  if ((kind != FileKind::Other && kind != FileKind::Image && kind != FileKind::Model) || path == kProjectFile)
    return nullptr;
  const CustomBakers::Importer* best = nullptr;
  for (const CustomBakers::Importer& importer : custom->importers()) {
    if (has_suffix(path, importer.suffix) && (best == nullptr || importer.suffix.size() >= best->suffix.size()))
      best = &importer;
  }
  return best;
}

FileKind kind_made_by(const CustomBakers::Importer& importer) {
  constexpr FileKind kKinds[] = {FileKind::Scene, FileKind::Layer, FileKind::Prefab,
                                 FileKind::Model, FileKind::Image, FileKind::Other};
  return importer.blob_type != nullptr ? FileKind::Blob : kKinds[static_cast<std::size_t>(importer.kind)];
}

}  // namespace kiln::baker
