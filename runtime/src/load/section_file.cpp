#include "load/section_file.hpp"

#include <algorithm>

#include "base/fault_in.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "ecs/archetype.hpp"
#include "ecs/row_mask.hpp"
#include "format/columns.hpp"
#include "format/text_table.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

// Enough for the directory of a small section.
[[gnu::always_inline]] inline void prefetch_start(std::span<const std::byte> file) {
  for (std::size_t offset = 0; offset < std::min<std::size_t>(file.size(), 512); offset += 64)
    __builtin_prefetch(&file[offset]);
}

bool is_values_size(Storage storage, Part part, std::uint32_t rows, std::uint64_t size) {
  if (storage != Storage::Buffer) return size == std::uint64_t{storage == Storage::Shared ? 1 : rows} * part.size;
  return size < format::kMaxColumnSize && size >= format::heap_offset(rows) &&
         (size - format::heap_offset(rows)) % part.size == 0;
}

}  // namespace

Result<SectionFile> SectionFile::open(std::shared_ptr<const Catalog> catalog, const format::SectionEntry& entry) {
  SectionFile file(std::move(catalog), entry);
  if (const Result<> sound = file.read_directory_of(file.catalog_->files().open(file_of(entry))); !sound)
    return sound.error();
  return file;
}

Result<std::vector<SectionFile>> SectionFile::open_together(const std::shared_ptr<const Catalog>& catalog,
                                                            std::span<const format::SectionEntry* const> entries,
                                                            Executor* executor) {
  // Each group is checked before the next is decompressed, so a bad pack is refused early.
  constexpr std::uint64_t kGroupBytes = std::uint64_t{256} << 20;
  std::vector<SectionFile> files;
  files.reserve(entries.size());
  for (std::size_t first = 0; first < entries.size(); first = files.size()) {
    for (std::uint64_t size = 0; size < kGroupBytes && files.size() < entries.size();) {
      files.push_back({catalog, *entries[files.size()]});
      size += std::min(files.back().entry_->size(), kGroupBytes);
    }
    if (const Result<> sound = read_group(std::span(files).subspan(first), executor); !sound) return sound.error();
  }
  return files;
}

Result<> SectionFile::read_group(std::span<SectionFile> files, Executor* executor) {
  const Catalog& catalog = *files[0].catalog_;
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const SectionFile& file : files) names.push_back(file_of(*file.entry_));
  const std::vector<Result<Bytes>> opened = catalog.open_together(names, executor);

  std::vector<Result<>> outcomes(files.size());
  parallel_for(executor, files.size(), [&](std::size_t index) {
    if (const std::size_t later = index + 4; later < opened.size() && opened[later])
      prefetch_start(opened[later]->span());
    outcomes[index] = files[index].read_directory_of(opened[index]);
    // Opening the columns says which one is damaged.
    if (outcomes[index] && catalog.checksums() == Checksums::OnLoad) static_cast<void>(files[index].read_all());
  });
  for (const Result<>& outcome : outcomes) {
    if (!outcome) return outcome;
  }
  return {};
}

Result<> SectionFile::read_directory_of(const Result<Bytes>& opened) {
  const Result<Bytes> bytes = on_boundary(opened);
  if (!bytes) return bytes.error();
  auto header = read_header({}, *bytes, format::kSectionMagic, catalog_->checksums());
  if (!header) return Error{header.error().code, title() + header.error().message};
  if (header->directory_checksum != entry_->checksum() || bytes->size() != entry_->size())
    return damaged("it is not the section that the catalog describes");
  directory_ = read_directory<format::Section>(*bytes, *header);
  if (directory_ == nullptr || header->body_offset() > bytes->size()) return damaged("its directory is malformed");
  body_ = bytes->slice(header->body_offset(), bytes->size() - header->body_offset());
  return check_directory();
}

std::string_view SectionFile::name() const {
  return text_of(entry_->name());
}

std::string SectionFile::title() const {
  return concat({file_of(*entry_), " (section ", name(), ")"});
}

Error SectionFile::damaged(std::string_view cause) const {
  return detail::damaged(title(), cause);
}

std::optional<std::span<const std::byte>> SectionFile::read(const format::Region& region) const {
  const std::span<const std::byte> bytes = unchecked(region);
  const bool is_trusted = is_checked_ || catalog_->checksums() == Checksums::Trust;
  if (!is_trusted && checksum(bytes) != region.checksum()) return std::nullopt;
  return bytes;
}

Result<TextTable> SectionFile::texts(const format::TextTable& table) const {
  const auto bytes = read(table.region());
  if (!bytes) return damaged("its ids or names fail their checksum");
  return TextTable(*bytes, static_cast<std::uint32_t>(table.count()));
}

Result<std::span<const format::FormerId>> SectionFile::former_ids() const {
  if (directory_->former_ids() == nullptr) return std::span<const format::FormerId>();
  const auto bytes = read(*directory_->former_ids());
  if (!bytes) return damaged("its former ids fail their checksum");
  return std::span(reinterpret_cast<const format::FormerId*>(bytes->data()), bytes->size() / sizeof(format::FormerId));
}

Result<> SectionFile::read_all() {
  fault_in(body_.span());
  for (const BakedArchetype& archetype : archetypes_) {
    if (!std::ranges::all_of(archetype.regions, [&](const format::Region& region) { return read(region).has_value(); }))
      return damaged("a column fails its checksum");
  }
  for (const format::TextTable* table : {directory_->ids(), directory_->names()}) {
    if (const Result<TextTable> sound = texts(*table); !sound) return sound.error();
  }
  if (const auto sound = former_ids(); !sound) return sound.error();
  is_checked_ = true;
  return {};
}

std::optional<std::uint32_t> find_former_id(std::span<const format::FormerId> former_ids, std::uint64_t id_hash,
                                            std::uint32_t entity_count) {
  const auto former = std::ranges::lower_bound(former_ids, id_hash, {}, &format::FormerId::hash);
  if (former == former_ids.end() || former->hash != id_hash || former->number >= entity_count) return std::nullopt;
  return static_cast<std::uint32_t>(former->number);
}

Result<> SectionFile::check_directory() {
  if (!holds(*directory_->ids()) || !holds(*directory_->names()) || directory_->ids()->count() != entity_count() ||
      (directory_->former_ids() != nullptr && !holds(*directory_->former_ids()))) {
    return damaged("its ids or names do not fit it");
  }
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  std::uint64_t column_bytes = 0;
  for (const format::Archetype* archetype : *directory_->archetypes()) {
    columns += format::slots_in_archetype(archetype->chunks()->size(), archetype->components()->size(),
                                          archetype->columns()->size());
    if (columns > entry_->size()) return damaged("it lists more columns than it has bytes");
    Result<BakedArchetype> checked = check_archetype(*archetype);
    if (!checked) return checked.error();
    for (const format::Chunk& chunk : checked->chunks) rows += chunk.rows();
    // Columns that shared bytes would each be checked, and copied when written.
    for (const format::Region& region : checked->regions) column_bytes += region.size();
    if (column_bytes > body_.size()) return damaged("its columns overlap");
    archetypes_.push_back(*std::move(checked));
  }
  if (rows != entity_count()) return damaged("its chunks do not add up to its entities");
  return {};
}

Result<BakedArchetype> SectionFile::check_archetype(const format::Archetype& archetype) const {
  BakedArchetype baked{.chunks = elements_of(archetype.chunks()), .regions = elements_of(archetype.columns())};
  const std::span<const std::uint64_t> ids = elements_of(archetype.components());
  baked.layouts.reserve(ids.size());
  baked.first_regions.reserve(ids.size());
  for (const std::uint64_t id : ids) {
    const ComponentLayout* layout = catalog_->find_component(id);
    if (layout == nullptr || (!baked.layouts.empty() && baked.layouts.back()->id >= id)) {
      return damaged("an archetype's components are not the catalog's");
    }
    baked.layouts.push_back(layout);
    baked.first_regions.push_back(baked.regions_per_chunk);
    baked.regions_per_chunk += static_cast<std::uint32_t>(part_count(*layout)) + (layout->enableable ? 1 : 0);
  }
  if (baked.layouts.size() >= kNoComponent) return damaged("an archetype has an impossible number of components");
  if (baked.regions.size() != baked.chunks.size() * baked.regions_per_chunk) {
    return damaged("an archetype has the wrong number of columns");
  }

  for (std::size_t chunk = 0; chunk < baked.chunks.size(); ++chunk) {
    const std::uint32_t rows = baked.chunks[chunk].rows();
    if (rows == 0 || rows > format::kMaxChunkRows) return damaged("a chunk has an impossible number of rows");
    if (baked.chunks[chunk].depth() >= entity_count()) return damaged("a chunk has an impossible depth");
    const format::Region* region = baked.regions_of(chunk).data();
    for (const ComponentLayout* layout : baked.layouts) {
      bool fits = true;
      each_part(*layout, [&](std::size_t /*number*/, Part part) {
        fits &= holds(*region) && is_values_size(layout->storage, part, rows, region->size());
        ++region;
      });
      if (layout->enableable) {
        fits &= holds(*region) && region->size() == bit_bytes(rows);
        ++region;
      }
      if (!fits) return damaged(concat({"a column of ", layout->name, " has the wrong place or size"}));
    }
  }
  return baked;
}

bool SectionFile::holds(const format::Region& region) const {
  return region.offset() % format::kAlignment == 0 && region.offset() <= body_.size() &&
         region.size() <= body_.size() - region.offset();
}

bool SectionFile::holds(const format::TextTable& table) const {
  return holds(table.region()) && table.count() <= UINT32_MAX &&
         format::TextTableOffsets(table.count()).text <= table.region().size();
}

}  // namespace kiln::detail
