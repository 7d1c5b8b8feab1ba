// A section's file with its directory checked: every region lies inside it and has the size that its layout needs.
// What is in the regions is checked later, when each is first used.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "format/section_generated.h"
#include "kiln/placement.hpp"
#include "load/catalog.hpp"
#include "load/text_table.hpp"

namespace kiln::detail {

// The point of its scene that its positions count from.
inline DVec3 origin_of(const format::SectionEntry& section) {
  const format::Point* point = section.origin();
  return point != nullptr ? DVec3(point->x(), point->y(), point->z()) : DVec3(0);
}

struct BakedArchetype {
  std::vector<const ComponentLayout*> layouts;
  std::vector<std::uint32_t> first_regions;  // of each component, among one chunk's
  std::uint32_t regions_per_chunk = 0;
  std::span<const format::Chunk> chunks;
  std::span<const format::Region> regions;

  std::span<const format::Region> regions_of(std::size_t chunk) const {
    return regions.subspan(chunk * regions_per_chunk, regions_per_chunk);
  }
};

class SectionFile {
 public:
  static Result<SectionFile> open(std::shared_ptr<const Catalog> catalog, const format::SectionEntry& entry);

  // Checks all of each too, if the catalog says so. `executor` may be null.
  static Result<std::vector<SectionFile>> open_together(const std::shared_ptr<const Catalog>& catalog,
                                                        std::span<const format::SectionEntry* const> entries,
                                                        Executor* executor);

  const std::shared_ptr<const Catalog>& catalog() const { return catalog_; }
  const Bytes& body() const { return body_; }
  const format::Section& directory() const { return *directory_; }
  const format::SectionEntry& entry() const { return *entry_; }
  std::string_view name() const;
  std::uint32_t entity_count() const { return entry_->entity_count(); }
  std::span<const BakedArchetype> archetypes() const { return archetypes_; }

  // Nothing if the region fails its checksum.
  std::optional<std::span<const std::byte>> read(const format::Region& region) const;

  std::span<const std::byte> unchecked(const format::Region& region) const {
    return body_.span().subspan(region.offset(), region.size());
  }

  Result<TextTable> texts(const format::TextTable& table) const;
  Result<std::span<const format::FormerId>> former_ids() const;

  // Reads all of it from the disk, and checks every region now instead of in read().
  Result<> read_all();

  Error damaged(std::string_view cause) const;

 private:
  SectionFile(std::shared_ptr<const Catalog> catalog, const format::SectionEntry& entry)
      : catalog_(std::move(catalog)), entry_(&entry) {}

  static Result<> read_group(std::span<SectionFile> files, Executor* executor);
  std::string title() const;
  Result<> read_directory_of(const Result<Bytes>& opened);
  Result<> check_directory();
  Result<BakedArchetype> check_archetype(const format::Archetype& archetype) const;
  bool holds(const format::Region& region) const;
  bool holds(const format::TextTable& table) const;

  std::shared_ptr<const Catalog> catalog_;
  const format::SectionEntry* entry_;
  Bytes body_;
  const format::Section* directory_ = nullptr;
  std::vector<BakedArchetype> archetypes_;
  bool is_checked_ = false;
};

// The number of the entity that once had the id.
std::optional<std::uint32_t> find_former_id(std::span<const format::FormerId> former_ids, std::uint64_t id_hash,
                                            std::uint32_t entity_count);

}  // namespace kiln::detail
