#include "write/section_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/blocks.hpp"
#include "base/soundness.hpp"
#include "format/columns.hpp"
#include "format/section_generated.h"
#include "format/text_table.hpp"
#include "kiln/baker/spelling.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "write/baked_file.hpp"
#include "write/chunk_plan.hpp"
#include "write/text_table.hpp"

namespace kiln::baker {
namespace {

// One region of the body: a chunk's values of one component or of one of its (soa) fields, or its enabled bits.
struct PlannedColumn {
  const PlannedChunk* chunk;
  std::size_t component;      // its position in the archetype
  kiln::detail::Part stored;  // the bytes of each value that it holds; none for bits
  format::Region* region;

  bool is_bits() const { return stored.size == 0; }
};

const EntityTable::Shape::Part& part_of(const PlannedRow& row, std::size_t component) {
  return row.table->shape(row.row).parts[component];
}

std::span<const std::byte> value_of(const PlannedRow& row, std::size_t component) {
  return row.table->value(row.row, part_of(row, component));
}

std::uint64_t size_of(const PlannedColumn& column, const ComponentLayout& layout) {
  const auto rows = static_cast<std::uint32_t>(column.chunk->rows.size());
  if (column.is_bits()) return format::bit_words(rows) * sizeof(std::uint64_t);
  if (layout.storage != Storage::Buffer)
    return std::uint64_t{layout.storage == Storage::Shared ? 1 : rows} * column.stored.size;
  std::uint64_t size = format::heap_offset(rows);
  for (const PlannedRow& row : column.chunk->rows) size += value_of(row, column.component).size();
  return size;
}

void write_bits(const PlannedColumn& column, std::span<std::byte> out) {
  for (std::size_t row = 0; row < column.chunk->rows.size(); ++row) {
    if (part_of(column.chunk->rows[row], column.component).enabled) out[row / 8] |= std::byte{1} << (row % 8);
  }
}

// With its size known when compiling, a value takes a move or two and no call.
template <std::size_t Size>
void gather(std::span<const PlannedRow> rows, std::size_t offset, std::byte* out) {
  for (const PlannedRow& row : rows) out = std::copy_n(row.values + offset, Size, out);
}

void gather(std::span<const PlannedRow> rows, std::size_t offset, std::size_t size, std::byte* out) {
  static constexpr auto kByWords = []<std::size_t... Words>(std::index_sequence<Words...>) {
    return std::array{&gather < Words == 0 ? 1 : 4 * Words > ...};
  }(std::make_index_sequence<17>());
  if (size == 1 || (size % 4 == 0 && size / 4 < kByWords.size())) return kByWords[size / 4](rows, offset, out);
  for (const PlannedRow& row : rows) out = std::copy_n(row.values + offset, size, out);
}

// Returns the part of `out` that holds the values.
std::span<std::byte> write_values(const PlannedColumn& column, const ComponentLayout& layout,
                                  std::span<std::byte> out) {
  const auto rows = column.chunk->rows.first(layout.storage == Storage::Shared ? 1 : column.chunk->rows.size());
  if (layout.storage != Storage::Buffer) {
    gather(rows, part_of(rows[0], column.component).offset + column.stored.offset, column.stored.size, out.data());
    return out;
  }
  const auto values = out.subspan(format::heap_offset(static_cast<std::uint32_t>(rows.size())));
  std::size_t end = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::span<const std::byte> value = value_of(rows[row], column.component);
    const format::BufferRange range{static_cast<std::uint32_t>(end / layout.size),
                                    static_cast<std::uint32_t>(value.size() / layout.size)};
    store_value(range, out, row * sizeof range);
    std::ranges::copy(value, values.data() + end);
    end += value.size();
  }
  return values;
}

template <class T>
std::vector<T> sorted(const std::set<T>& set) {
  return {set.begin(), set.end()};
}

class SectionWriter {
 public:
  SectionWriter(std::span<const Fragment* const> fragments, const Vocabulary& vocabulary)
      : vocabulary_(vocabulary),
        plan_(plan_chunks(fragments, vocabulary)),
        ids_(ids_of(plan_)),
        names_(names_of(fragments)) {
    for (const PlannedArchetype& archetype : plan_.archetypes) {
      lay_out(archetype);
      find_what_is_named(archetype);
    }
    std::erase_if(lazy_assets_, [&](std::uint64_t id) { return assets_.contains(id); });
    imports_ = sorted(import_set_);
    ids_region_ = take_region(ids_.size());
    names_region_ = take_region(names_.size());
    for (const Fragment* fragment : fragments) {
      for (const auto& [former, present] : fragment->former_ids)
        former_ids_.push_back({former, require_present(ids_.position_of(present))});
    }
    std::ranges::sort(former_ids_, {}, &format::FormerId::hash);
    if (!former_ids_.empty()) former_ids_region_ = take_region(std::span(former_ids_).size_bytes());
  }

  // What keeps it from being written, or nothing.
  const std::string& problem() const { return problem_; }

  BakedSection write(const SectionKey& key) {
    // Checksums do not change the directory's size, so the body can be written straight into its place.
    const std::size_t directory_size = directory().size();
    const std::uint64_t least_body = least_size_ - std::min<std::uint64_t>(least_size_, directory_size);
    BakedFile file(format::kSectionMagic, directory_size, std::max(body_size_, least_body));
    const std::span<std::byte> body = file.body();
    // Chunk by chunk, so that the rows are fetched from memory once.
    const std::size_t tasks = chunk_columns_.size() + 1;
    for_each_index(tasks, plan_.rows.size() > format::kMaxChunkRows ? 1 : tasks, [&](std::size_t task) {
      if (task == 0) return fill(ids_region_, body, [&](std::span<std::byte> out) { ids_.write(out); });
      for (const PlannedColumn& column : chunk_columns_[task - 1])
        fill(*column.region, body, [&](std::span<std::byte> out) { write_column(column, out); });
    });
    fill(names_region_, body, [&](std::span<std::byte> out) { names_.write(out); });
    fill(former_ids_region_, body,
         [&](std::span<std::byte> out) { std::ranges::copy(std::as_bytes(std::span(former_ids_)), out.begin()); });

    const flatbuffers::DetachedBuffer finished = directory();
    BakedSection section{.key = key, .bytes = file.finish({finished.data(), finished.size()})};
    section.bytes.hash();  // while it is in the processor's cache
    section.directory_checksum = file.header().directory_checksum;
    section.entity_count = static_cast<std::uint32_t>(plan_.rows.size());
    for (const PlannedArchetype& archetype : plan_.archetypes) {
      section.components.insert(section.components.end(), archetype.components.begin(), archetype.components.end());
    }
    std::ranges::sort(section.components, {}, &ComponentSchema::index);
    section.components.erase(std::unique(section.components.begin(), section.components.end()),
                             section.components.end());
    for (const auto* ids : {&assets_, &lazy_assets_}) {
      for (const std::uint64_t id : *ids) section.assets.push_back({id});
    }
    return section;
  }

 private:
  static TextTable ids_of(const ChunkPlan& plan) {
    BulkArray<TextTable::Text> ids(plan.rows.size());
    for_each_index(ids.size(), kItemsPerBlock, [&](std::size_t index) {
      const PlannedRow& row = plan.rows[index];
      ids[index] = {row.id(), row.table->id_hash(row.row)};
    });
    return TextTable(std::move(ids));
  }

  TextTable names_of(std::span<const Fragment* const> fragments) {
    std::map<std::uint64_t, std::string_view> merged;
    for (const Fragment* fragment : fragments) {
      for (const std::string& text : fragment->names) {
        const std::string_view other = merged.try_emplace(hash_name(text), text).first->second;
        if (other != text) problem_ = fmt::format("{} and {} have the same hash", in_quotes(text), in_quotes(other));
      }
    }
    BulkArray<TextTable::Text> names;
    names.reserve(merged.size());
    for (const auto& [hash, text] : merged) names.push_back({text, hash});
    return TextTable(std::move(names));
  }

  format::Region take_region(std::uint64_t size) {
    if (size >= format::kMaxColumnSize)
      problem_ = "one chunk's buffers, or its ids or names, exceed the limit of 2 GiB";
    const std::uint64_t offset = format::aligned(body_size_);
    body_size_ = offset + size;
    return {offset, size, 0};
  }

  // The directory lists columns chunk by chunk. The body has them component by component, so that a system reads one
  // stretch of the file, and what no system reads stays on disk.
  void lay_out(const PlannedArchetype& archetype) {
    std::vector<std::pair<std::size_t, kiln::detail::Part>> stored;
    for (std::size_t component = 0; component < archetype.components.size(); ++component) {
      const ComponentLayout& layout = archetype.components[component]->layout;
      for (std::size_t part = 0; part < kiln::detail::part_count(layout); ++part)
        stored.emplace_back(component, kiln::detail::part_of(layout, part));
      if (layout.enableable) stored.emplace_back(component, kiln::detail::Part());
    }
    std::vector<format::Region>& regions = regions_.emplace_back(stored.size() * archetype.chunks.size());
    least_size_ += format::slots_in_archetype(archetype.chunks.size(), archetype.components.size(), regions.size());
    const std::size_t first_chunk = chunk_columns_.size();
    chunk_columns_.resize(first_chunk + archetype.chunks.size());
    for (std::size_t index = 0; index < stored.size(); ++index) {
      const auto [component, part] = stored[index];
      for (std::size_t chunk = 0; chunk < archetype.chunks.size(); ++chunk) {
        const PlannedColumn column{&archetype.chunks[chunk], component, part, &regions[chunk * stored.size() + index]};
        *column.region = take_region(size_of(column, archetype.components[component]->layout));
        chunk_columns_[first_chunk + chunk].push_back(column);
      }
    }
  }

  void find_what_is_named(const PlannedArchetype& archetype) {
    // NOLINTNEXTLINE(modernize-loop-convert): it overlooks the index's use in the lambda
    for (std::size_t component = 0; component < archetype.components.size(); ++component) {
      const ComponentSchema& schema = *archetype.components[component];
      const auto for_each_set = [&](std::span<const FieldSlot> slots, auto visit) {
        for (const PlannedChunk& chunk : slots.empty() ? std::span<const PlannedChunk>() : archetype.chunks) {
          std::span<const std::byte> previous;
          for (const PlannedRow& row : chunk.rows) {
            const std::span<const std::byte> value = value_of(row, component);
            if (std::ranges::equal(std::exchange(previous, value), value)) continue;
            for_each_slot(slots, schema.layout, value.size(), [&](const FieldSlot& slot, std::size_t offset) {
              if (const auto hash = load_value<std::uint64_t>(value, offset)) visit(*slot.field, hash);
            });
          }
        }
      };
      for_each_set(vocabulary_.naming_fields(schema).assets,
                   [&](const Field& field, std::uint64_t id) { (field.lazy ? lazy_assets_ : assets_).insert(id); });
      if (&schema == &vocabulary_.parent) continue;  // always in the same section
      for_each_set(vocabulary_.naming_fields(schema).entities, [&](const Field& /*field*/, std::uint64_t id) {
        if (!ids_.position_of(id)) import_set_.insert(id);
      });
    }
  }

  template <class Write>
  static void fill(format::Region& region, std::span<std::byte> body, Write write) {
    const std::span<std::byte> out = body.subspan(region.offset(), region.size());
    write(out);
    region = {region.offset(), region.size(), checksum(out)};
  }

  void write_column(const PlannedColumn& column, std::span<std::byte> out) const {
    if (column.is_bits()) return write_bits(column, out);
    const ComponentSchema& schema = *part_of(column.chunk->rows.front(), column.component).component;
    const std::span<std::byte> values = write_values(column, schema.layout, out);
    for (const FieldSlot& slot : vocabulary_.naming_fields(schema).entities) {
      if (slot.offset - column.stored.offset >= column.stored.size) continue;
      for (std::size_t at = slot.offset - column.stored.offset; at < values.size(); at += column.stored.size) {
        store_value(reference_to(load_value<std::uint64_t>(values, at)), values, at);
      }
    }
  }

  format::Reference reference_to(std::uint64_t id) const {
    if (id == 0) return {};
    if (const auto number = ids_.position_of(id)) return {*number, format::Reference::Scope::Section};
    const auto import = std::ranges::lower_bound(imports_, id) - imports_.begin();
    return {static_cast<std::uint32_t>(import), format::Reference::Scope::Import};
  }

  flatbuffers::DetachedBuffer directory() const {
    flatbuffers::FlatBufferBuilder builder;
    std::vector<flatbuffers::Offset<format::Archetype>> archetypes;
    for (std::size_t index = 0; index < plan_.archetypes.size(); ++index) {
      std::vector<std::uint64_t> ids;
      for (const ComponentSchema* component : plan_.archetypes[index].components) ids.push_back(component->layout.id);
      std::vector<format::Chunk> chunks;
      for (const PlannedChunk& chunk : plan_.archetypes[index].chunks) {
        chunks.emplace_back(static_cast<std::uint32_t>(chunk.rows.size()), chunk.depth);
      }
      archetypes.push_back(format::CreateArchetypeDirect(builder, &ids, &chunks, &regions_[index]));
    }
    const format::TextTable ids(ids_region_, ids_.count());
    const format::TextTable names(names_region_, names_.count());
    const std::vector<std::uint64_t> assets = sorted(assets_);
    const std::vector<std::uint64_t> lazy_assets = sorted(lazy_assets_);
    builder.Finish(format::CreateSectionDirect(builder, &archetypes, &imports_, &assets, &lazy_assets, &ids, &names,
                                               former_ids_.empty() ? nullptr : &former_ids_region_));
    return builder.Release();
  }

  const Vocabulary& vocabulary_;
  std::string problem_;
  ChunkPlan plan_;
  TextTable ids_;
  TextTable names_;
  std::vector<std::vector<format::Region>> regions_;  // of each archetype
  std::vector<std::vector<PlannedColumn>> chunk_columns_;
  format::Region ids_region_;
  format::Region names_region_;
  std::vector<format::FormerId> former_ids_;
  format::Region former_ids_region_;
  std::uint64_t body_size_ = 0;
  std::uint64_t least_size_ = 0;  // of the file, which is padded with zeros if it would be smaller
  std::set<std::uint64_t> assets_;
  std::set<std::uint64_t> lazy_assets_;
  std::set<std::uint64_t> import_set_;
  std::vector<std::uint64_t> imports_;
};

}  // namespace

std::optional<BakedSection> write_section(std::span<const Fragment* const> fragments, const std::string& scene,
                                          const Vocabulary& vocabulary, Diagnostics& diagnostics) {
  const SectionKey& key = fragments.front()->section;
  SectionWriter writer(fragments, vocabulary);
  if (writer.problem().empty()) return writer.write(key);
  diagnostics.error({.file = scene}, fmt::format("in the section {}, {}", in_quotes(key.name), writer.problem()));
  return std::nullopt;
}

}  // namespace kiln::baker
