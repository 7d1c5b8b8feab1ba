#include "load/section_file.hpp"

#include "base/text.hpp"
#include "ecs/chunk.hpp"
#include "format/columns.hpp"
#include "format/text_table.hpp"
#include "load/directory.hpp"

namespace kiln::detail {
namespace {

bool is_column_size(const ComponentLayout& layout, std::size_t column, std::uint32_t rows, std::uint64_t size) {
  if (column == enabled_column(column / kColumnsPerComponent)) return size == format::bit_words(rows) * 8ULL;
  const ValueRun values = values_in(layout, rows, size);
  return size < format::kMaxColumnSize && size == values.offset + values.count * layout.size;
}

}  // namespace

ValueRun values_in(const ComponentLayout& layout, std::uint32_t rows, std::uint64_t size) {
  if (layout.storage != Storage::Buffer) return {0, layout.storage == Storage::Shared ? 1 : rows};
  const std::uint64_t heap = format::heap_offset(rows);
  return {heap, size < heap ? 0 : (size - heap) / layout.size};
}

Result<SectionFile> SectionFile::open(std::shared_ptr<const Catalog> catalog, const format::SectionEntry& entry) {
  const Result<Bytes> bytes = open_aligned(catalog->files(), file_of(entry));
  if (!bytes) return bytes.error();
  SectionFile file(std::move(catalog), entry);
  const auto header = read_header(file.title(), *bytes, format::kSectionMagic, file.catalog_->checksums());
  if (!header) return header.error();
  if (header->directory_checksum != entry.checksum() || bytes->size() != entry.size()) {
    return file.damaged("it is not the section that the catalog describes");
  }
  file.directory_ = read_directory<format::Section>(*bytes, *header);
  if (file.directory_ == nullptr || header->body_offset() > bytes->size())
    return file.damaged("its directory is malformed");
  file.body_ = bytes->slice(header->body_offset(), bytes->size() - header->body_offset());
  if (const Result<> sound = file.check_directory(); !sound) return sound.error();
  return file;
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
  const std::span<const std::byte> bytes = body_.span().subspan(region.offset(), region.size());
  if (catalog_->checksums() != Checksums::Trust && checksum(bytes) != region.checksum()) return std::nullopt;
  return bytes;
}

Result<> SectionFile::check_directory() {
  if (!holds(*directory_->ids()) || !holds(*directory_->names()) || directory_->ids()->count() != entity_count() ||
      (directory_->former_ids() != nullptr && !holds(*directory_->former_ids()))) {
    return damaged("its ids or names do not fit it");
  }
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  for (const format::Archetype* archetype : *directory_->archetypes()) {
    // Tags take no room in the file, so without this a small one could ask for any amount of memory.
    columns += (std::uint64_t{archetype->chunks()->size()} + 1) * (archetype->components()->size() + 1);
    if (columns > entry_->size()) return damaged("it lists more columns than it has bytes");
    Result<BakedArchetype> checked = check_archetype(*archetype);
    if (!checked) return checked.error();
    for (const format::Chunk& chunk : checked->chunks) rows += chunk.rows();
    archetypes_.push_back(*std::move(checked));
  }
  if (rows != entity_count()) return damaged("its chunks do not add up to its entities");
  return {};
}

Result<BakedArchetype> SectionFile::check_archetype(const format::Archetype& archetype) const {
  BakedArchetype baked{.chunks = elements_of(archetype.chunks()), .regions = elements_of(archetype.columns())};
  for (const std::uint64_t id : elements_of(archetype.components())) {
    const ComponentLayout* layout = catalog_->find_component(id);
    if (layout == nullptr || (!baked.layouts.empty() && baked.layouts.back()->id >= id)) {
      return damaged("an archetype's components are not the catalog's");
    }
    baked.layouts.push_back(layout);
    for (const bool is_stored : {layout->size != 0, layout->enableable}) {
      baked.region_of_column.push_back(is_stored ? baked.regions_per_chunk++ : BakedArchetype::kNoRegion);
    }
  }
  if (baked.regions.size() != baked.chunks.size() * baked.regions_per_chunk) {
    return damaged("an archetype has the wrong number of columns");
  }

  for (std::size_t chunk = 0; chunk < baked.chunks.size(); ++chunk) {
    const std::uint32_t rows = baked.chunks[chunk].rows();
    if (rows == 0 || rows > format::kMaxChunkRows) return damaged("a chunk has an impossible number of rows");
    for (std::size_t column = 0; column < baked.region_of_column.size(); ++column) {
      if (baked.region_of_column[column] == BakedArchetype::kNoRegion) continue;
      const format::Region& region = baked.regions_of(chunk)[baked.region_of_column[column]];
      const ComponentLayout& layout = *baked.layouts[column / kColumnsPerComponent];
      if (!holds(region) || !is_column_size(layout, column, rows, region.size())) {
        return damaged(concat({"a column of ", layout.name, " has the wrong place or size"}));
      }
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
