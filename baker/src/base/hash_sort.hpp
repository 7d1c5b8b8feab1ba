// Sorts entries by their 64-bit `hash` in linear time. Hashes are spread evenly, so an entry's first bits nearly give
// its place.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/blocks.hpp"
#include "base/bulk_array.hpp"

namespace kiln::baker {

// For as many as fit the processor's cache. They all have the same `shared_bits` first.
template <class Entry>
void sort_few_by_hash(std::span<Entry> entries, int shared_bits) {
  if (entries.size() < 2) return;
  const int bits = static_cast<int>(std::bit_width(entries.size()));
  const auto slot_of = [&](const Entry& entry) { return entry.hash << shared_bits >> (64 - bits); };
  std::vector<std::uint32_t> starts(std::size_t{1} << bits);
  for (const Entry& entry : entries) ++starts[slot_of(entry)];
  std::uint32_t total = 0;
  std::uint32_t fullest = 0;
  for (std::uint32_t& start : starts) {
    fullest = std::max(fullest, start);
    total += std::exchange(start, total);
  }
  // Ids can be chosen to crowd one slot, and inserting those would take quadratic time.
  if (fullest > 64) return void(std::ranges::stable_sort(entries, {}, &Entry::hash));

  BulkArray<Entry> dealt(entries.size());
  for (const Entry& entry : entries) dealt[starts[slot_of(entry)]++] = entry;
  for (std::size_t next = 0; next < entries.size(); ++next) {
    std::size_t at = next;
    for (; at != 0 && entries[at - 1].hash > dealt[next].hash; --at) entries[at] = entries[at - 1];
    entries[at] = dealt[next];
  }
}

// Those with equal hashes keep their order.
template <class Entry>
void sort_by_hash(BulkArray<Entry>& entries) {
  constexpr std::size_t kBlock = 4 * kItemsPerBlock;
  constexpr int kPartBits = 8;
  constexpr std::size_t kParts = std::size_t{1} << kPartBits;
  if (entries.size() <= kBlock) return sort_few_by_hash<Entry>(entries, 0);

  // For each block and each part: how many entries it has, and then where its next one goes.
  std::vector<std::array<std::size_t, kParts>> places(block_count(entries.size(), kBlock));
  const auto place_of = [&](std::size_t index) -> std::size_t& {
    return places[index / kBlock][entries[index].hash >> (64 - kPartBits)];
  };
  for_each_index(entries.size(), kBlock, [&](std::size_t index) { ++place_of(index); });
  std::array<std::size_t, kParts + 1> bounds{};
  for (std::size_t part = 0, total = 0; part < kParts; bounds[++part] = total) {
    for (auto& of_block : places) total += std::exchange(of_block[part], total);
  }
  BulkArray<Entry> parted(entries.size());
  for_each_index(entries.size(), kBlock, [&](std::size_t index) { parted[place_of(index)++] = entries[index]; });
  entries = std::move(parted);
  for_each_index(kParts, 1, [&](std::size_t part) {
    sort_few_by_hash<Entry>({entries.data() + bounds[part], entries.data() + bounds[part + 1]}, kPartBits);
  });
}

}  // namespace kiln::baker
