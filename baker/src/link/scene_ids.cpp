#include "link/scene_ids.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include "base/soundness.hpp"

namespace kiln::baker {
namespace {

constexpr std::size_t kIdsPerPart = 32768;

}  // namespace

SceneIds::SceneIds(std::vector<Hashes> layers, DetailsOf details_of, bool complete)
    : layers_(std::move(layers)), details_of_(std::move(details_of)), complete_(complete) {
  for (const Hashes& hashes : layers_) firsts_.push_back(std::exchange(size_, size_ + hashes->size()));
  if (size_ >= UINT32_MAX) throw std::bad_alloc();  // their hashes alone take 32 GiB
  number_mask_ = static_cast<Slot>(std::bit_ceil(size_ + 1) - 1);
  part_bits_ = static_cast<int>(std::bit_width(size_ / kIdsPerPart));
  const std::size_t parts = std::size_t{1} << part_bits_;
  std::vector<std::size_t> counts(parts);
  for (const Hashes& hashes : layers_) {
    auto start = hashes->begin();
    bounds_.push_back(0);
    for (std::size_t part = 0; part < parts; ++part) {
      const auto end = std::partition_point(start, hashes->end(), [&](auto hash) { return part_of(hash) <= part; });
      counts[part] += end - std::exchange(start, end);
      bounds_.push_back(static_cast<std::uint32_t>(end - hashes->begin()));
    }
  }
  tables_.push_back(0);
  for (const std::size_t count : counts) tables_.push_back(tables_.back() + 2 * count + 1);
  slots_.extend(tables_.back());

  std::vector<std::vector<std::pair<Place, Place>>> clashes(parts);
  tbb::parallel_for(std::size_t{0}, parts, [&](std::size_t part) { fill(part, clashes[part]); });
  for (const auto& some : clashes) clashes_.insert(clashes_.end(), some.begin(), some.end());
}

void SceneIds::fill(std::size_t part, std::vector<std::pair<Place, Place>>& clashes) {
  std::fill(&slots_[tables_[part]], slots_.data() + tables_[part + 1], 0);
  for (std::uint32_t layer = 0; layer < layers_.size(); ++layer) {
    const std::uint32_t* bounds = &bounds_[layer * tables_.size() + part];
    const BulkArray<std::uint64_t>& hashes = *layers_[layer];
    for (std::uint32_t position = bounds[0]; position < bounds[1]; ++position) {
      Slot& slot = slots_[probe(hashes[position])];
      if (slot != 0) {
        clashes.emplace_back(place_in(slot), Place{layer, position});
      } else {
        slot = tag_of(hashes[position]) | static_cast<Slot>(firsts_[layer] + position + 1);
      }
    }
  }
}

SceneIds::Place SceneIds::place_in(Slot slot) const {
  const std::size_t number = (slot & number_mask_) - 1;
  const auto layer = static_cast<std::uint32_t>(std::ranges::upper_bound(firsts_, number) - firsts_.begin() - 1);
  return {layer, static_cast<std::uint32_t>(number - firsts_[layer])};
}

// The slot that has the hash, or else the empty one where it belongs.
std::size_t SceneIds::probe(std::uint64_t hash) const {
  const std::size_t first = tables_[part_of(hash)];
  const std::size_t end = tables_[part_of(hash) + 1];
  for (std::size_t at = first + ((hash & UINT32_MAX) * (end - first) >> 32);; at = at + 1 == end ? first : at + 1) {
    if (slots_[at] == 0) return at;
    if ((slots_[at] & ~number_mask_) != tag_of(hash)) continue;
    const auto [layer, position] = place_in(slots_[at]);
    if ((*layers_[layer])[position] == hash) return at;
  }
}

std::optional<SceneIds::Place> SceneIds::find_place(std::uint64_t hash) const {
  const Slot slot = slots_[probe(hash)];
  return slot != 0 ? std::optional(place_in(slot)) : std::nullopt;
}

std::optional<SceneIds::Entry> SceneIds::find_hash(std::uint64_t hash) const {
  const std::optional<Place> place = find_place(hash);
  if (!place) return std::nullopt;
  const IdDetails& details = details_of_(place->layer);
  require_sound(place->position < details.flags.size());
  return Entry{details[place->position], hash, *place};
}

std::optional<FoundId<SceneIds::Entry>> SceneIds::find(std::string_view id) const {
  return find_id<Entry>(id, [&](std::uint64_t hash) { return find_hash(hash); });
}

bool SceneIds::may_have_lost(std::string_view id) const {
  return !complete_ || is_below_incomplete(id, [&](std::uint64_t hash) { return find_hash(hash); });
}

}  // namespace kiln::baker
