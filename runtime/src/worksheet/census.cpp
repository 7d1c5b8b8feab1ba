#include "worksheet/census.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "ecs/cells.hpp"
#include "kiln/hash.hpp"
#include "worksheet/live_chunks.hpp"

namespace kiln::detail {
namespace {

std::uint64_t chunks_for(std::uint64_t rows) {
  return (rows + format::kMaxChunkRows - 1) / format::kMaxChunkRows;
}

std::uint64_t hash_of_pair(std::uint64_t first, std::uint64_t second) {
  const std::array words = {first, second};
  return checksum(std::as_bytes(std::span(words)));
}

class CensusTaker {
 public:
  void count(Chunk& chunk) {
    census_.entities += chunk.live_count();
    census_.chunks += 1;
    Group& group = groups_.emplace_back(Group{&chunk.table(), chunk.live_count()});
    for (std::uint32_t component = 0; component < chunk.slots().size(); ++component) {
      const ComponentLayout& layout = chunk.slot(component).type->layout();
      count_column(chunk, component, layout);
      const std::uint64_t value = layout.storage == Storage::Shared ? hash_of_value({&chunk, 0, component}).second : 0;
      const std::uint64_t share = hash_of_pair(layout.id, value);
      group.key += share;
      if (layout.size == 0) group.parts[layout.id] = share;
      if (layout.storage == Storage::Shared) group.parts[layout.id] = share - hash_of_pair(layout.id, 0);
    }
  }

  Census finish() {
    std::map<std::uint64_t, std::vector<std::uint64_t>> ids_by_division;
    for (const auto& [id, population] : census_.components) {
      const ComponentLayout& layout = *population.layout;
      if ((layout.size == 0 || layout.storage == Storage::Shared) && !is_built_in(layout.name))
        ids_by_division[division_by(id)].push_back(id);
    }
    for (const auto& [division, ids] : ids_by_division) {
      const ChunkSplit split = split_by(ids);
      for (const std::uint64_t id : ids) {
        ChunkSplit& own = census_.components[id].split = split;
        for (const std::uint64_t other : ids) {
          if (other != id) own.partners.push_back(census_.components[other].layout->name);
        }
      }
    }
    return std::move(census_);
  }

 private:
  // A chunk's rows, and what decides which others could lie beside them.
  struct Group {
    const Table* table = nullptr;
    std::uint64_t rows = 0;
    std::uint64_t key = 0;                         // a sum of hashes, so that one can be taken out again
    std::map<std::uint64_t, std::uint64_t> parts;  // what each tag and shared value adds to it

    std::uint64_t part_of(std::uint64_t id) const {
      const auto found = parts.find(id);
      return found != parts.end() ? found->second : 0;
    }
  };

  // Its size and its hash.
  std::pair<std::uint64_t, std::uint64_t> hash_of_value(Cell cell) {
    const std::span<const std::byte> bytes = bytes_of(cell, scratch_.data());
    value_.assign(bytes.begin(), bytes.end());
    zero_padding(cell.chunk->slot(cell.component).type->layout(), value_);
    return {value_.size(), checksum(value_)};
  }

  void count_column(Chunk& chunk, std::uint32_t component, const ComponentLayout& layout) {
    Population& population = census_.components[layout.id];
    population.layout = &layout;
    const std::uint64_t rows = chunk.live_count();
    const bool is_shared = layout.storage == Storage::Shared;
    const bool is_buffer = layout.storage == Storage::Buffer;

    std::uint64_t value_bytes = 0;
    each_part(layout, [&](std::size_t /*number*/, Part part) { value_bytes += part.size * (is_shared ? 1 : rows); });
    if (is_buffer) {
      value_bytes = 0;
      chunk.live_rows().each_row([&](std::uint32_t row) {
        value_bytes += bytes_of({&chunk, row, component}, nullptr).size();
      });
    }
    population.entities += rows;
    population.chunks += 1;
    population.value_bytes += value_bytes;
    population.bytes +=
        value_bytes + (is_buffer ? rows * sizeof(BufferHeader) : 0) + (layout.enableable ? (rows + 7) / 8 : 0);

    const auto count_value = [&](std::uint32_t row) {
      const auto [size, hash] = hash_of_value({&chunk, row, component});
      if (!seen_values_.insert(hash_of_pair(layout.id, hash)).second) return;
      population.distinct_values += 1;
      population.distinct_bytes += size;
    };
    if (is_shared) count_value(0);
    if (could_be_blob(layout)) chunk.live_rows().each_row(count_value);
  }

  // A hash of which chunks agree in the component, whatever its values are.
  std::uint64_t division_by(std::uint64_t id) const {
    std::map<std::uint64_t, std::uint64_t> numbers;
    std::uint64_t hash = 0;
    for (const Group& group : groups_)
      hash = hash_of_pair(hash, numbers.try_emplace(group.part_of(id), numbers.size()).first->second);
    return hash;
  }

  // It counts full chunks on both sides, so that sparse ones with other causes are not laid to these components.
  ChunkSplit split_by(std::span<const std::uint64_t> ids) const {
    std::map<std::tuple<const Home*, std::uint32_t, std::uint64_t>, std::map<std::uint64_t, std::uint64_t>> joined;
    for (const Group& group : groups_) {
      std::uint64_t part = 0;
      for (const std::uint64_t id : ids) part += group.part_of(id);
      joined[{group.table->home, group.table->depth, group.key - part}][part] += group.rows;
    }
    ChunkSplit split;
    for (const auto& [key, rows_by_part] : joined) {
      if (rows_by_part.size() == 1) continue;
      std::uint64_t entities = 0;
      for (const auto& [part, rows] : rows_by_part) {
        entities += rows;
        split.chunks += chunks_for(rows);
      }
      split.entities += entities;
      split.chunks_joined += chunks_for(entities);
    }
    return split;
  }

  Census census_;
  std::vector<Group> groups_;
  std::unordered_set<std::uint64_t> seen_values_;
  std::vector<std::byte> scratch_ = std::vector<std::byte>(kMaxComponentSize);
  std::vector<std::byte> value_;
};

}  // namespace

Census take_census(Store& store) {
  CensusTaker taker;
  each_live_chunk(store, [&](Chunk& chunk) { taker.count(chunk); });
  return taker.finish();
}

// A plain struct has no schema to bake a blob from, and a reference means nothing without the entity that holds it.
bool could_be_blob(const ComponentLayout& layout) {
  const auto is_reference = [](const Field& field) {
    return field.kind == FieldKind::Entity || field.kind == FieldKind::Link;
  };
  return !is_built_in(layout.name) && !layout.fields.empty() && layout.storage != Storage::Shared && !layout.cleanup &&
         !layout.transient && std::ranges::none_of(layout.fields, is_reference);
}

}  // namespace kiln::detail
