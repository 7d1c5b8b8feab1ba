#include "fuzz/repair.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "format/catalog_generated.h"
#include "format/pack.hpp"
#include "format/pack_filters.hpp"
#include "format/section_generated.h"

namespace kiln::fuzz {
namespace {

using format::Header;
using format::set_value_at;
using format::value_at;

Header repair_header(std::string& file) {
  auto header = value_at<Header>(view_of(file), 0);
  if (file.size() < sizeof header) return header;
  header.file_size = file.size();
  header.directory_checksum = checksum(view_of(std::string_view(file).substr(sizeof header, header.directory_size)));
  set_value_at(edit_of(file), 0, header);
  return header;
}

// Null if it is malformed.
const format::Section* directory_of_section(const Bytes& section) {
  const auto header = value_at<Header>(section.span(), 0);
  if (header.body_offset() > section.size()) return nullptr;
  const auto* start = reinterpret_cast<const std::uint8_t*>(section.data()) + sizeof header;
  const bool is_sound = flatbuffers::Verifier(start, header.directory_size).VerifyBuffer<format::Section>(nullptr);
  return is_sound ? flatbuffers::GetRoot<format::Section>(start) : nullptr;
}

// Gives the number of its ids. Regions are read as bytes, since the verifier lets them be misaligned.
std::uint32_t repair_regions(std::string& section) {
  const Bytes copy = Bytes::aligned_copy(view_of(section));
  const format::Section* directory = directory_of_section(copy);
  if (directory == nullptr) return 0;
  const std::string_view body = copy.text().substr(value_at<Header>(copy.span(), 0).body_offset());
  const auto repair = [&](const void* region) {
    const std::size_t at = static_cast<const std::byte*>(region) - copy.data();
    const auto offset = std::min<std::uint64_t>(value_at<std::uint64_t>(copy.span(), at), body.size());
    set_value_at(edit_of(section), at + 16,
                 checksum(view_of(body.substr(offset, value_at<std::uint64_t>(copy.span(), at + 8)))));
  };
  for (const format::Archetype* archetype : *directory->archetypes()) {
    for (std::size_t column = 0; column < archetype->columns()->size(); ++column)
      repair(archetype->columns()->Data() + column * sizeof(format::Region));
  }
  repair(directory->ids());  // each starts with its region
  repair(directory->names());
  if (directory->former_ids() != nullptr) repair(directory->former_ids());
  const auto* ids = reinterpret_cast<const std::byte*>(directory->ids());
  return value_at<std::uint32_t>(copy.span(), ids - copy.data() + sizeof(format::Region));
}

template <class Table, class T>
void set_field(const Table& table, flatbuffers::voffset_t field, const T& value) {
  auto* at = const_cast<std::uint8_t*>(reinterpret_cast<const flatbuffers::Table&>(table).GetAddressOf(field));
  if (at != nullptr) std::copy_n(reinterpret_cast<const std::uint8_t*>(&value), sizeof value, at);
}

// Calls retie(entry) too for each of the catalog's entries of the file.
template <class Entry, class Retie>
void replace_file(FileMap& output, std::string_view file, std::string bytes, const std::vector<const Entry*>& entries,
                  Retie retie) {
  const ContentHash former = *format::hash_in_name(file);
  const ContentHash hash = hash_content(view_of(bytes));
  for (const Entry* entry : entries) {
    if (ContentHash{entry->content()->high(), entry->content()->low()} != former) continue;
    set_field(*entry, Entry::VT_CONTENT, hash);
    set_field(*entry, Entry::VT_SIZE, std::uint64_t{bytes.size()});
    retie(*entry);
  }
  output[file.ends_with(".kblob") ? format::blob_file(hash.hex()) : format::section_file(hash.hex())] =
      std::move(bytes);
  repair_header(output.find(format::kCatalogFile)->second);
}

const format::Catalog& catalog_in(FileMap& output) {
  return *flatbuffers::GetRoot<format::Catalog>(output.find(format::kCatalogFile)->second.data() + sizeof(Header));
}

}  // namespace

std::string repaired_catalog(std::string_view catalog) {
  std::string repaired(catalog);
  set_value_at(edit_of(repaired), offsetof(Header, directory_size),
               static_cast<std::uint32_t>(catalog.size() - sizeof(Header)));
  repair_header(repaired);
  return repaired;
}

void replace_section(FileMap& output, std::string_view file, std::string_view section) {
  std::string bytes(section);
  const std::uint32_t entity_count = repair_regions(bytes);
  const Header header = repair_header(bytes);
  std::vector<const format::SectionEntry*> entries;
  for (const format::Scene* scene : *catalog_in(output).scenes())
    entries.insert(entries.end(), scene->sections()->begin(), scene->sections()->end());
  replace_file(output, file, std::move(bytes), entries, [&](const format::SectionEntry& entry) {
    set_field(entry, format::SectionEntry::VT_CHECKSUM, header.directory_checksum);
    set_field(entry, format::SectionEntry::VT_ENTITY_COUNT, entity_count);
  });
}

void replace_blob(FileMap& output, std::string_view file, std::string_view blob) {
  const auto& assets = *catalog_in(output).assets();
  replace_file(output, file, std::string(blob), std::vector<const format::Asset*>(assets.begin(), assets.end()),
               [](const format::Asset& /*entry*/) {});
}

}  // namespace kiln::fuzz
