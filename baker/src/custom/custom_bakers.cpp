#include "custom/custom_bakers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kiln/baker/spelling.hpp"
#include "schema/model.hpp"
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
  lists_.importers.push_back({std::move(name), std::move(suffix), kind, nullptr,
                              [run = std::move(run)](const SourceFile& file, BlobContext& context) {
                                std::optional<std::string> made = run(file, context);
                                return made ? std::optional(Bytes::adopt(*std::move(made))) : std::nullopt;
                              }});
}

const detail::Importer* importer_for(std::string_view path, const CustomBakers* custom) {
  if (custom == nullptr || detail::BakerLists::of(*custom).importers.empty()) return nullptr;
  const FileKind kind = kind_by_suffix(path);
  if ((kind != FileKind::Other && kind != FileKind::Image && kind != FileKind::Model) || path == kProjectFile)
    return nullptr;
  const detail::Importer* best = nullptr;
  for (const detail::Importer& importer : detail::BakerLists::of(*custom).importers) {
    if (has_suffix(path, importer.suffix) && (best == nullptr || importer.suffix.size() >= best->suffix.size()))
      best = &importer;
  }
  return best;
}

void check_bakers(const CustomBakers* custom, std::span<const JsonValue> needed, const Schemas& schemas,
                  Diagnostics& diagnostics) {
  const CustomBakers none;
  const detail::BakerLists& lists = detail::BakerLists::of(custom != nullptr ? *custom : none);
  std::vector<std::string_view> names;
  names.reserve(lists.entity_bakers.size() + lists.section_passes.size());
  for (const detail::EntityBaker& baker : lists.entity_bakers) names.emplace_back(baker.name);
  for (const detail::SectionPass& pass : lists.section_passes) names.emplace_back(pass.name);
  for (const std::string_view name : names) {
    if (std::ranges::count(names, name) > 1)
      diagnostics.error({}, fmt::format("two custom bakers are called {}", in_quotes(name)));
  }
  for (const detail::Importer& importer : lists.importers) names.emplace_back(importer.name);
  for (const JsonValue name : needed) {
    if (std::ranges::count(names, name.text()) != 0) continue;
    diagnostics.error(name.location(),
                      fmt::format("this kiln command has no custom baker {}{}", in_quotes(name.text()),
                                  names.empty() ? "; use the project's own" : suggestion(name.text(), names)));
  }

  for (const detail::EntityBaker& baker : lists.entity_bakers) {
    for (const ComponentLayout* wanted : baker.with) {
      const ComponentSchema* namesake = schemas.find_component(short_name(wanted->name));
      if (namesake == nullptr || namesake->layout.id == wanted->id) continue;
      diagnostics.warning(schemas.locate(namesake->compound->place),
                          fmt::format("the custom baker {} is for {}, not {}", in_quotes(baker.name), wanted->name,
                                      namesake->layout.name));
    }
  }
}

FileKind kind_made_by(const detail::Importer& importer) {
  constexpr FileKind kKinds[] = {FileKind::Scene, FileKind::Layer, FileKind::Prefab,
                                 FileKind::Model, FileKind::Image, FileKind::Other};
  return importer.blob_type != nullptr ? FileKind::Blob : kKinds[static_cast<std::size_t>(importer.kind)];
}

}  // namespace kiln::baker
