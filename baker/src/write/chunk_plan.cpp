#include "write/chunk_plan.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "base/blocks.hpp"
#include "format/columns.hpp"
#include "kiln/detail/layout_parts.hpp"

namespace kiln::baker {
namespace {

using Components = std::vector<std::uint32_t>;  // indices, whose order is that of the ids

// Rows that differ only in their ids, as far as their order goes.
struct RowBatch {
  const Components* components = nullptr;
  std::uint32_t depth = 0;
  std::string shared_values;
  MeshInstance drawn;  // rows are sorted by it, so that a renderer finds its batches
  std::size_t rows = 0;
  std::size_t end = 0;  // of its rows so far, in the plan

  // Rows of one run may share a chunk.
  auto run() const { return std::tie(*components, depth, shared_values); }
  auto order() const { return std::tuple_cat(run(), std::tie(drawn.mesh.id, drawn.material.id)); }
};

class BatchFinder {
 public:
  explicit BatchFinder(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  // In the order of discovery.
  std::vector<RowBatch>& batches() { return batches_; }

  // Appends each row's batch.
  void add(const Fragment& fragment, BulkArray<std::uint32_t>& numbers) {
    const EntityTable& table = fragment.table;
    archetypes_.clear();
    for (const EntityTable::Shape& shape : table.shapes()) archetypes_.push_back(&archetype_of(shape));
    for (std::uint32_t row = 0; row < table.size(); ++row) {
      Archetype& archetype = *archetypes_[table.shape_index(row)];
      const std::uint32_t depth = fragment.depths[row];
      if (archetype.latest == kNone || !fits(batches_[archetype.latest], archetype, depth, table.values(row)))
        archetype.latest = find(archetype, depth, table.values(row));
      ++batches_[archetype.latest].rows;
      numbers.push_back(archetype.latest);
    }
  }

 private:
  // An archetype, and where its rows have what tells batches apart.
  struct Archetype {
    const Components* components = nullptr;
    std::vector<kiln::detail::Part> shared;
    std::uint32_t drawn = kNone;
    std::unordered_map<std::string, std::uint32_t> batches;
    std::uint32_t latest = kNone;

    MeshInstance drawn_in(const std::byte* values) const {
      return drawn != kNone ? load_value<MeshInstance>({values + drawn, sizeof(MeshInstance)}) : MeshInstance();
    }
  };

  static std::string_view text_at(const void* bytes, std::size_t size) {
    return {static_cast<const char*>(bytes), size};
  }

  Archetype& archetype_of(const EntityTable::Shape& shape) {
    components_.clear();
    for (const EntityTable::Shape::Part& part : shape.parts) components_.push_back(part.component->index);
    const auto [entry, is_new] = by_components_.try_emplace(components_);
    Archetype& archetype = entry->second;
    if (!is_new) return archetype;
    archetype.components = &entry->first;
    for (const EntityTable::Shape::Part& part : shape.parts) {
      const ComponentLayout& layout = part.component->layout;
      if (layout.storage == Storage::Shared) archetype.shared.push_back({.offset = part.offset, .size = layout.size});
      if (part.component == &vocabulary_.mesh_instance) archetype.drawn = part.offset;
    }
    return archetype;
  }

  static bool fits(const RowBatch& batch, const Archetype& archetype, std::uint32_t depth, const std::byte* values) {
    std::string_view shared = batch.shared_values;
    for (const kiln::detail::Part part : archetype.shared) {
      if (!shared.starts_with(text_at(values + part.offset, part.size))) return false;
      shared.remove_prefix(part.size);
    }
    return batch.depth == depth && batch.drawn == archetype.drawn_in(values);
  }

  std::uint32_t find(Archetype& archetype, std::uint32_t depth, const std::byte* values) {
    const MeshInstance drawn = archetype.drawn_in(values);
    key_.clear();
    for (const kiln::detail::Part part : archetype.shared) key_ += text_at(values + part.offset, part.size);
    const std::size_t shared_size = key_.size();
    key_.append(text_at(&depth, sizeof depth)).append(text_at(&drawn, sizeof drawn));
    const auto [entry, is_new] = archetype.batches.try_emplace(key_, batches_.size());
    if (is_new) batches_.push_back({archetype.components, depth, key_.substr(0, shared_size), drawn});
    return entry->second;
  }

  const Vocabulary& vocabulary_;
  std::map<Components, Archetype> by_components_;
  std::vector<RowBatch> batches_;
  std::vector<Archetype*> archetypes_;  // of the shapes of the fragment in hand
  Components components_;
  std::string key_;
};

// The first eight bytes, as a number that sorts as they do.
std::uint64_t leading_bytes(std::string_view text) {
  std::uint64_t number = 0;
  for (std::size_t at = 0; at < 8; ++at)
    number = number << 8 | (at < text.size() ? static_cast<std::uint8_t>(text[at]) : 0U);
  return number;
}

// Files in canonical form give them in order already.
void sort_by_id(std::span<PlannedRow> rows) {
  std::atomic<bool> is_sorted = true;
  for_each_block(rows.size() - 1, kItemsPerBlock, [&](std::size_t begin, std::size_t end) {
    if (!std::ranges::is_sorted(rows.subspan(begin, end + 1 - begin), {}, &PlannedRow::id)) is_sorted = false;
  });
  if (is_sorted) return;

  std::string_view prefix = rows[0].id();
  for (const PlannedRow& row : rows) prefix = {prefix.begin(), std::ranges::mismatch(prefix, row.id()).in1};
  struct Keyed {
    std::uint64_t key;
    PlannedRow row;
  };
  BulkArray<Keyed> keyed(rows.size());
  for_each_index(rows.size(), kItemsPerBlock, [&](std::size_t index) {
    keyed[index] = {leading_bytes(rows[index].id().substr(prefix.size())), rows[index]};
  });
  tbb::parallel_sort(keyed.begin(), keyed.end(), [](const Keyed& a, const Keyed& b) {
    return a.key != b.key ? a.key < b.key : a.row.id() < b.row.id();
  });
  std::ranges::transform(keyed, rows.begin(), &Keyed::row);
}

void cut_chunks(std::span<RowBatch* const> batches, const Vocabulary& vocabulary, ChunkPlan& plan) {
  const Components* previous = nullptr;
  for (auto first = batches.begin(); first != batches.end();) {
    const RowBatch& batch = **first;
    if (std::exchange(previous, batch.components) != batch.components) {
      PlannedArchetype& archetype = plan.archetypes.emplace_back();
      for (const std::uint32_t index : *batch.components)
        archetype.components.push_back(&vocabulary.schemas.components()[index]);
    }
    first = std::find_if(first + 1, batches.end(), [&](const RowBatch* next) { return next->run() != batch.run(); });
    const std::size_t end = (*(first - 1))->end;
    for (std::size_t row = batch.end - batch.rows; row < end; row += format::kMaxChunkRows) {
      const std::size_t rows = std::min<std::size_t>(end - row, format::kMaxChunkRows);
      plan.archetypes.back().chunks.push_back({{&plan.rows[row], rows}, batch.depth});
    }
  }
}

}  // namespace

ChunkPlan plan_chunks(std::span<const Fragment* const> fragments, const Vocabulary& vocabulary) {
  std::size_t count = 0;
  for (const Fragment* fragment : fragments) count += fragment->table.size();
  BatchFinder finder(vocabulary);
  BulkArray<std::uint32_t> numbers;
  numbers.reserve(count);
  for (const Fragment* fragment : fragments) finder.add(*fragment, numbers);

  std::vector<RowBatch>& batches = finder.batches();
  std::vector<RowBatch*> in_order(batches.size());
  std::iota(in_order.begin(), in_order.end(), batches.data());
  std::ranges::sort(in_order, {}, &RowBatch::order);
  std::size_t start = 0;
  for (RowBatch* batch : in_order) batch->end = std::exchange(start, start + batch->rows);

  ChunkPlan plan{BulkArray<PlannedRow>(count)};
  const std::uint32_t* number = numbers.data();
  for (const Fragment* fragment : fragments) {
    const EntityTable& table = fragment->table;
    for (std::uint32_t row = 0; row < table.size(); ++row)
      plan.rows[batches[*number++].end++] = {&table, table.values(row), row};
  }
  for_each_index(batches.size(), count > kItemsPerBlock ? 1 : batches.size(), [&](std::size_t index) {
    const RowBatch& batch = batches[index];
    sort_by_id({&plan.rows[batch.end - batch.rows], batch.rows});
  });
  cut_chunks(in_order, vocabulary, plan);
  return plan;
}

}  // namespace kiln::baker
