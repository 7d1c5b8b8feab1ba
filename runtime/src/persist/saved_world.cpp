#include "persist/saved_world.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "format/save.hpp"
#include "kiln/detail/unaligned.hpp"
#include "kiln/saves.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

// In an order that depends on nothing but the content.
void write_copy(const SavedWorld::Copy& copy, ByteWriter& out) {
  const CopyJournal& journal = copy.journal;
  out.text(journal.scene);
  out.count(copy.key);
  write_placement(journal.placement, out);
  out.count(journal.groups.size());
  for (const std::string& group : journal.groups) out.text(group);
  std::map<std::uint64_t, std::vector<std::string_view>> sections;
  for (const auto& [id, entry] : journal.entries) sections[entry.section].push_back(entry.bytes);
  out.count(sections.size());
  for (auto& [content, differences] : sections) {
    const auto name = journal.section_names.find(content);
    out.text(name != journal.section_names.end() ? name->second : "");
    out.value(content);
    std::ranges::sort(differences);
    out.count(differences.size());
    for (const std::string_view difference : differences) out.text(difference);
  }
}

SavedWorld::Copy read_copy(ByteReader& in) {
  SavedWorld::Copy copy;
  CopyJournal& journal = copy.journal;
  journal.scene = in.text();
  copy.key = in.count();
  journal.placement = read_placement(in);
  for (std::uint32_t left = in.length(); left != 0; --left) journal.groups.emplace(in.text());
  for (std::uint32_t sections = in.length(); sections != 0; --sections) {
    const std::string_view name = in.text();
    const auto content = in.value<std::uint64_t>();
    journal.section_names[content] = name;
    for (std::uint32_t left = in.length(); left != 0; --left) {
      const std::string_view difference = in.text();
      journal.entries[hash_name(ByteReader(difference).text())] = {std::string(difference), content};
    }
  }
  return copy;
}

Result<std::string_view> body_of_save(std::span<const std::byte> bytes) {
  if (bytes.size() < sizeof(format::SaveHeader)) return damaged_save("it is too short to have a header");
  const auto header = load<format::SaveHeader>(bytes.data());
  const std::span<const std::byte> body = bytes.subspan(sizeof header);
  if (header.magic != format::kSaveMagic) return damaged_save("it does not start as a save does");
  if (header.version != format::kSaveVersion) return wrong_version("the save", header.version, format::kSaveVersion);
  if (header.body_size != body.size()) return damaged_save("it is not as long as its header says");
  if (header.checksum != checksum(body)) return damaged_save("it fails its checksum");
  return std::string_view(reinterpret_cast<const char*>(body.data()), body.size());
}

}  // namespace

Error damaged_save(std::string_view cause) {
  return damaged("the save", cause);
}

Bytes SavedWorld::encode() const {
  ByteWriter out;
  out.value(format::SaveHeader());
  write_placement({origin}, out);
  glossary.write(out);
  out.count(copies.size());
  for (const Copy& copy : copies) write_copy(copy, out);
  out.count(prefabs.size());
  for (const std::string& prefab : prefabs) out.text(prefab);
  out.count(owners.size());
  for (const Owner& owner : owners) {
    out.count(owner.prefab);
    out.count(owner.key);
  }
  out.count(free_entities.size());
  for (const FreeEntity& entity : free_entities) {
    out.count(entity.owner);
    out.text(entity.difference);
  }
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(out.bytes));
  const std::span<const std::byte> body = bytes.subspan(sizeof(format::SaveHeader));
  store(bytes.data(), format::SaveHeader{.body_size = body.size(), .checksum = checksum(body)});
  return Bytes::adopt(std::move(out.bytes));
}

Result<> SavedWorld::decode(std::span<const std::byte> bytes) {
  const Result<std::string_view> body = body_of_save(bytes);
  if (!body) return body.error();
  ByteReader in(*body);
  origin = read_placement(in).position;
  glossary.read(in);
  for (std::uint32_t left = in.length(); left != 0 && in.is_sound(); --left) copies.push_back(read_copy(in));
  for (std::uint32_t left = in.length(); left != 0; --left) prefabs.emplace_back(in.text());
  for (std::uint32_t left = in.length(); left != 0; --left)
    owners.push_back({in.below(prefabs.size() + 1), in.count()});
  for (std::uint32_t left = in.length(); left != 0; --left)
    free_entities.push_back({in.below(owners.size()), std::string(in.text())});
  if (!in.is_done()) return damaged_save("its parts do not add up");
  return {};
}

}  // namespace kiln::detail

kiln::Result<> kiln::check_save(std::span<const std::byte> save) {
  return detail::SavedWorld().decode(save);
}
