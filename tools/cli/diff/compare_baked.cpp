#include <fmt/core.h>

#include <map>

#include "diff/change_words.hpp"
#include "diff/comparisons.hpp"

namespace kiln::cli {
namespace {

std::string sizes_json(const SectionInfo& section) {
  return fmt::format(R"({{"entities": {}, "bytes": {}}})", section.entity_count, section.size);
}

std::string sizes_json(const AssetInfo& asset) {
  return fmt::format(R"({{"bytes": {}}})", asset.size);
}

std::string_view name_in_catalog(const SectionInfo& section) {
  return section.name;
}

std::string_view name_in_catalog(const AssetInfo& asset) {
  return asset.path;
}

// Files are named by their content.
template <class Info>
void add_changed_files(Change::Subject subject, const std::map<std::string, Paired<Info>>& pairs,
                       std::vector<Change>& changes) {
  for (const auto& [name, pair] : pairs) {
    const auto& [before, after] = pair;
    if (before && name_in_catalog(*before) != name)
      changes.push_back(renaming(subject, name_in_catalog(*before), name));
    if (before && after && before->file == after->file) continue;
    changes.push_back({.kind = !before  ? Change::Kind::Added
                               : !after ? Change::Kind::Removed
                                        : Change::Kind::Changed,
                       .subject = subject,
                       .id = name,
                       .before = before ? sizes_json(*before) : "",
                       .after = after ? sizes_json(*after) : ""});
  }
}

std::vector<SectionInfo> sections_if_any(const Content& content, std::optional<std::string_view> scene) {
  return scene ? content.sections(*scene) : std::vector<SectionInfo>();
}

std::map<std::string, std::uint64_t> sizes_by_file(const Content& content) {
  std::map<std::string, std::uint64_t> sizes;
  for (const std::string_view scene : content.scenes()) {
    for (const SectionInfo& section : content.sections(scene)) sizes[section.file] = section.size;
  }
  for (const AssetInfo& asset : content.assets()) sizes[asset.file] = asset.size;
  return sizes;
}

Download download_between(const Content& before, const Content& after) {
  if (before.id() == after.id()) return {};
  const Result<Bytes> catalog = after.file("catalog.kiln");
  if (!catalog) throw Failure(catalog.error().message);
  Download download{.files = 1, .bytes = catalog->size()};
  const std::map<std::string, std::uint64_t> held = sizes_by_file(before);
  for (const auto& [file, size] : sizes_by_file(after)) {
    if (held.contains(file)) continue;
    download.files += 1;
    download.bytes += size;
  }
  return download;
}

}  // namespace

ScenePairs pair_scenes(const Content& before, const Content& after) {
  ScenePairs pairs = pair_by_name(before.scenes(), after.scenes());
  // A catalog gives a moved scene's sections under its old path too.
  const auto files_of = [&after](std::string_view scene) {
    std::string files;
    for (const SectionInfo& section : after.sections(scene)) files += section.file;
    return files;
  };
  std::multimap<std::string, std::string> added;
  for (const auto& [name, scene] : pairs) {
    if (!scene.before) added.emplace(files_of(name), name);
  }
  for (const std::string_view scene : before.scenes()) {
    const std::string name(scene);
    const auto heir = pairs[name].after ? added.end() : added.find(files_of(name));
    if (heir != added.end()) join_moved(pairs, name, added.extract(heir).mapped());
  }
  return pairs;
}

std::vector<Change> compare_blobs(const Content& before, const Content& after) {
  const std::vector<AssetInfo> old_assets = before.assets();
  auto pairs = pair_by_name(old_assets, after.assets(), &AssetInfo::path);
  for (const AssetInfo& asset : old_assets) {
    if (const std::optional<AssetInfo> present = after.find(asset.id))
      join_moved(pairs, std::string(asset.path), std::string(present->path));
  }
  std::vector<Change> changes;
  add_changed_files(Change::Subject::Blob, pairs, changes);
  return changes;
}

Differences compare_baked(const Content& before, const Content& after) {
  Differences differences{.download = download_between(before, after)};
  for (const auto& [name, scene] : pair_scenes(before, after)) {
    const std::string_view old_name = scene.before.value_or(name);
    std::vector<Change> changes;
    add_changed_files(
        Change::Subject::Section,
        pair_by_name(sections_if_any(before, scene.before), sections_if_any(after, scene.after), &SectionInfo::name),
        changes);
    if (scene.before == scene.after && changes.empty()) continue;
    const Change::Kind kind = !scene.before  ? Change::Kind::Added
                              : !scene.after ? Change::Kind::Removed
                                             : Change::Kind::Changed;
    changes.insert(changes.begin(), old_name != name ? renaming(Change::Subject::Scene, old_name, name)
                                                     : Change{kind, Change::Subject::Scene, name});
    differences.add(name, std::move(changes));
  }
  differences.add("", compare_blobs(before, after));
  // Such as the record of moved files.
  if (differences.files.empty() && before.id() != after.id()) differences.add("catalog.kiln", std::vector<Change>(1));
  return differences;
}

}  // namespace kiln::cli
