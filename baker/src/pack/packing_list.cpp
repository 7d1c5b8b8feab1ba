#include "pack/packing_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "format/pack.hpp"
#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

std::vector<ListedFile> files_of(const Content& content) {
  std::vector<ListedFile> files;
  const auto add = [&](const auto& info, bool is_section, std::string holds) {
    files.push_back({info.file, format::hash_in_name(info.file).value(), info.size, is_section, std::move(holds)});
  };
  for (const std::string_view scene : content.scenes()) {
    for (const SectionInfo& section : content.sections(scene)) {
      add(section, true, fmt::format("section {} of {}", section.name, scene));
    }
  }
  std::vector<AssetInfo> assets = content.assets();
  std::ranges::stable_sort(assets, {}, &AssetInfo::path);
  for (const AssetInfo& asset : assets) add(asset, false, std::string(asset.path));
  return files;
}

// From each file of `content` to the one that held the same in `base`. Looking up by the base's paths follows moves.
std::map<std::string, std::string> former_names(const Content& content, const Content& base) {
  std::map<std::string, std::string> formers;
  for (const std::string_view scene : base.scenes()) {
    std::map<std::string_view, std::string> by_name;
    for (const SectionInfo& section : base.sections(scene)) by_name[section.name] = section.file;
    for (const SectionInfo& section : content.sections(scene)) {
      if (const auto former = by_name.find(section.name); former != by_name.end()) {
        formers.try_emplace(section.file, former->second);
      }
    }
  }
  for (const AssetInfo& former : base.assets()) {
    if (const std::optional<AssetInfo> asset = content.find(former.id)) formers.try_emplace(asset->file, former.file);
  }
  return formers;
}

}  // namespace

std::vector<FileToPack> packing_list(const Content& content, const std::optional<Content>& base) {
  std::map<std::string, ListedFile> in_base;
  std::map<std::string, std::string> formers;
  if (base) {
    for (const ListedFile& file : files_of(*base)) in_base.try_emplace(file.name, file);
    formers = former_names(content, *base);
  }

  std::vector<FileToPack> list;
  std::set<ContentHash> listed;
  for (const ListedFile& file : files_of(content)) {
    if (in_base.contains(file.name) || !listed.insert(file.hash).second) continue;
    const auto former = formers.find(file.name);
    list.push_back({file, former != formers.end() ? std::optional(in_base.at(former->second)) : std::nullopt});
  }
  return list;
}

Result<Bytes> read_checked(const Content& content, const ListedFile& file) {
  Result<Bytes> bytes = content.file(file.name);
  if (!bytes) return Error{bytes.error().code, fmt::format("{} ({})", bytes.error().message, file.holds)};
  if (bytes->size() != file.size || hash_content(bytes->span()) != file.hash) {
    return Error{ErrorCode::Damaged, fmt::format("{} ({}) is damaged: it fails its checksum", file.name, file.holds)};
  }
  return bytes;
}

}  // namespace kiln::baker
