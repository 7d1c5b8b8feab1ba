#include "dump/sorted_rows.hpp"

#include <algorithm>
#include <span>

namespace kiln::cli {
namespace {

constexpr std::size_t kRowsPerPart = 4096;

// Rows arrive in sorted runs, mostly long ones. Two sorted halves need no merging but where they overlap.
void merge_halves(std::span<DumpRow> rows, std::size_t half) {
  if (half >= rows.size()) return;
  const auto middle = rows.begin() + static_cast<std::ptrdiff_t>(half);
  const auto first = std::ranges::upper_bound(rows.begin(), middle, middle->id, {}, &DumpRow::id);
  const auto last = std::ranges::lower_bound(middle, rows.end(), middle[-1].id, {}, &DumpRow::id);
  std::ranges::inplace_merge(first, middle, last, {}, &DumpRow::id);
}

template <class Work>
void for_each_part(std::span<DumpRow> rows, std::size_t size, ThreadPool& pool, Work work) {
  pool.parallel_for((rows.size() + size - 1) / size, [&](std::size_t part) {
    work(rows.subspan(part * size, std::min(size, rows.size() - part * size)));
  });
}

}  // namespace

std::vector<DumpRow> rows_by_id(World& world, ThreadPool& pool) {
  std::vector<DumpRow> rows;
  rows.reserve(world.entity_count());
  Query all;
  world.each(all.include_disabled(), [&](Entity entity) { rows.push_back({.entity = entity}); });
  for_each_part(rows, kRowsPerPart, pool, [&](std::span<DumpRow> part) {
    for (DumpRow& row : part) row.id = world.id_of(row.entity);
    if (!std::ranges::is_sorted(part, {}, &DumpRow::id)) std::ranges::stable_sort(part, {}, &DumpRow::id);
  });
  for (std::size_t sorted = kRowsPerPart; sorted < rows.size(); sorted *= 2) {
    for_each_part(rows, 2 * sorted, pool, [&](std::span<DumpRow> part) { merge_halves(part, sorted); });
  }
  return rows;
}

}  // namespace kiln::cli
