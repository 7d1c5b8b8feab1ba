#include <fmt/core.h>

#include <map>

#include "diff/comparisons.hpp"
#include "diff/paired.hpp"

namespace kiln::cli {
namespace {

std::string sizes_json(const SectionInfo& section) {
  return fmt::format(R"({{"entities": {}, "bytes": {}}})", section.entity_count, section.size);
}

std::string sizes_json(const AssetInfo& asset) {
  return fmt::format(R"({{"bytes": {}}})", asset.size);
}

// Files are named by their content.
template <class Info>
void add_changed_files(Change::Subject subject, const std::map<std::string, Paired<Info>>& pairs,
                       std::vector<Change>& changes) {
  for (const auto& [name, pair] : pairs) {
    const auto& [before, after] = pair;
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

std::vector<Change> compare_blobs(const Content& before, const Content& after) {
  std::vector<Change> changes;
  add_changed_files(Change::Subject::Blob, pair_by_name(before.assets(), after.assets(), &AssetInfo::path), changes);
  return changes;
}

Differences compare_baked(const Content& before, const Content& after) {
  Differences differences{.download = download_between(before, after)};
  for (const auto& [name, scene] : pair_by_name(before.scenes(), after.scenes())) {
    std::vector<Change> changes;
    add_changed_files(Change::Subject::Section,
                      pair_by_name(before.sections(name), after.sections(name), &SectionInfo::name), changes);
    if (scene.before && scene.after && changes.empty()) continue;
    const Change::Kind kind = !scene.before  ? Change::Kind::Added
                              : !scene.after ? Change::Kind::Removed
                                             : Change::Kind::Changed;
    changes.insert(changes.begin(), {kind, Change::Subject::Scene, name});
    differences.add(name, std::move(changes));
  }
  differences.add("", compare_blobs(before, after));
  // Such as the record of moved files.
  if (differences.files.empty() && before.id() != after.id()) differences.add("catalog.kiln", std::vector<Change>(1));
  return differences;
}

}  // namespace kiln::cli
