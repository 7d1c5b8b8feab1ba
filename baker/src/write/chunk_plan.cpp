#include "write/chunk_plan.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <map>
#include <string>
#include <tuple>

#include "format/columns.hpp"

namespace kiln::baker {
namespace {

struct RunKey {
  std::vector<std::uint32_t> components;  // indices, whose order is that of the ids
  std::uint32_t depth = 0;
  std::string shared_values;

  friend auto operator<=>(const RunKey&, const RunKey&) = default;
};

// Each run's number, in the order of discovery.
using Runs = std::map<RunKey, std::uint32_t>;

void add_rows(const Fragment& fragment, const Vocabulary& vocabulary, Runs& runs, std::vector<PlannedRow>& rows) {
  const EntityTable& table = fragment.table;
  std::vector<const Runs::value_type*> last_runs(table.shapes().size());  // of each shape
  std::string shared_values;
  for (std::uint32_t row = 0; row < table.size(); ++row) {
    MeshInstance drawn;
    shared_values.clear();
    for (const EntityTable::Shape::Part& part : table.shape(row).parts) {
      if (part.component == &vocabulary.mesh_instance) drawn = load_value<MeshInstance>(table.value(row, part));
      if (part.component->layout.storage != Storage::Shared) continue;
      shared_values.append(reinterpret_cast<const char*>(table.value(row, part).data()), part.component->layout.size);
    }

    const Runs::value_type*& run = last_runs[table.shape_index(row)];
    if (run == nullptr || run->first.depth != fragment.depths[row] || run->first.shared_values != shared_values) {
      RunKey key{{}, fragment.depths[row], shared_values};
      for (const EntityTable::Shape::Part& part : table.shape(row).parts)
        key.components.push_back(part.component->index);
      run = &*runs.try_emplace(std::move(key), runs.size()).first;
    }
    rows.push_back({run->second, row, &table, drawn, table.id(row)});
  }
}

void sort_rows(const Runs& runs, std::vector<PlannedRow>& rows) {
  std::vector<std::uint32_t> ranks(runs.size());
  std::uint32_t rank = 0;
  for (const auto& [key, number] : runs) ranks[number] = rank++;
  for (PlannedRow& row : rows) row.run = ranks[row.run];
  tbb::parallel_sort(rows, [](const PlannedRow& a, const PlannedRow& b) {
    return std::tie(a.run, a.drawn.mesh.id, a.drawn.material.id, a.id) <
           std::tie(b.run, b.drawn.mesh.id, b.drawn.material.id, b.id);
  });
}

}  // namespace

ChunkPlan plan_chunks(std::span<const Fragment* const> fragments, const Vocabulary& vocabulary) {
  ChunkPlan plan;
  std::size_t count = 0;
  for (const Fragment* fragment : fragments) count += fragment->table.size();
  plan.rows.reserve(count);
  Runs runs;
  for (const Fragment* fragment : fragments) add_rows(*fragment, vocabulary, runs, plan.rows);
  sort_rows(runs, plan.rows);

  std::span<const PlannedRow> rest = plan.rows;
  const RunKey* previous = nullptr;
  for (const auto& [key, number] : runs) {
    if (previous == nullptr || previous->components != key.components) {
      PlannedArchetype& archetype = plan.archetypes.emplace_back();
      for (const std::uint32_t index : key.components) {
        archetype.components.push_back(&vocabulary.schemas.components()[index]);
      }
    }
    previous = &key;
    auto left =
        static_cast<std::size_t>(std::ranges::upper_bound(rest, rest[0].run, {}, &PlannedRow::run) - rest.begin());
    while (left != 0) {
      const std::size_t rows = std::min<std::size_t>(left, format::kMaxChunkRows);
      plan.archetypes.back().chunks.push_back({rest.first(rows), key.depth});
      rest = rest.subspan(rows);
      left -= rows;
    }
  }
  return plan;
}

}  // namespace kiln::baker
