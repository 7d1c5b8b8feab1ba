#include "pack/packing_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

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

}  // namespace

std::vector<FileToPack> packing_list(const Content& content, const std::optional<Content>& base) {
  const std::vector<ListedFile> former_files = base ? files_of(*base) : std::vector<ListedFile>();
  std::set<std::string_view> in_base;
  std::map<std::pair<bool, std::string_view>, const ListedFile*> by_role;
  for (const ListedFile& file : former_files) {
    in_base.insert(file.name);
    by_role[{file.is_section, file.holds}] = &file;
  }

  std::vector<FileToPack> list;
  std::set<format::FileHash> listed;
  for (const ListedFile& file : files_of(content)) {
    if (in_base.contains(file.name) || !listed.insert(file.hash).second) continue;
    const auto former = by_role.find({file.is_section, file.holds});
    list.push_back({file, former != by_role.end() ? std::optional(*former->second) : std::nullopt});
  }
  return list;
}

Result<Bytes> read_checked(const Content& content, const ListedFile& file) {
  Result<Bytes> bytes = content.file(file.name);
  if (!bytes) return Error{bytes.error().code, fmt::format("{} ({})", bytes.error().message, file.holds)};
  if (bytes->size() != file.size || hash_content(bytes->span()) != ContentHash{file.hash.high, file.hash.low}) {
    return Error{ErrorCode::Damaged, fmt::format("{} ({}) is damaged: it fails its checksum", file.name, file.holds)};
  }
  return bytes;
}

}  // namespace kiln::baker
