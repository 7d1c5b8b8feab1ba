#include "persist/restore_estimate.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "base/saturated.hpp"
#include "base/text.hpp"
#include "load/loaded_scene.hpp"

namespace kiln::detail {
namespace {

// Besides their values: a handle, a row and the save's own record of it; a loaded section's tables and chunks.
constexpr std::uint64_t kEntityOverhead = 64;
constexpr std::uint64_t kSectionOverhead = 4096;

// A baked entity's differences are decoded only for a moment, until its section loads. That share of them still counts,
// which bounds the time.
constexpr std::uint64_t kPassingShare = 16;

// Each value is held twice for a while: in its change, and in its column.
std::uint64_t bytes_to_replay(const Difference& difference) {
  std::uint64_t size = sizeof(Difference);
  for (const Change& change : difference.changes)
    size += sizeof(Change) + 2 * std::max<std::uint64_t>(change.values.size(), change.layout().size);
  return size;
}

Error malformed_differences() {
  return damaged_save("an entity's differences are malformed");
}

std::uint64_t bytes_of_a_copy(const PrefabSource& prefab) {
  std::uint64_t bytes = prefab.size() * kEntityOverhead;
  for (const auto& section : prefab.scene().sections()) {
    for (const BakedArchetype& archetype : section->file().archetypes()) {
      for (const format::Region& region : archetype.regions) bytes += region.size();
    }
  }
  return bytes;
}

}  // namespace

Result<> RestoreEstimate::add_differences(const SavedWorld& saved, const Catalog& catalog) {
  for (const SavedWorld::FreeEntity& entity : saved.free_entities) {
    const std::optional<Difference> difference = saved.glossary.decode(entity.difference);
    if (!difference) return malformed_differences();
    if (Result<> fits = add(bytes_to_replay(*difference)); !fits) return fits;
  }
  for (const SavedWorld::Copy& copy : saved.copies) {
    if (Result<> fits = add_journal(copy.journal, saved.glossary, catalog); !fits) return fits;
  }
  return {};
}

Result<> RestoreEstimate::add_journal(const CopyJournal& journal, const Glossary& glossary, const Catalog& catalog) {
  std::map<std::uint64_t, std::uint64_t> to_replay;  // by section
  std::set<std::uint64_t> with_detached;
  for (const auto& [id, entry] : journal.entries) {
    const std::optional<Difference> difference = glossary.decode(entry.bytes);
    if (!difference) return malformed_differences();
    const std::uint64_t bytes = bytes_to_replay(*difference);
    if (Result<> fits = add(kEntityOverhead + 2 * entry.bytes.size() + bytes / kPassingShare); !fits) return fits;
    to_replay[entry.section] += bytes;
    if (difference->fate == Difference::Fate::Detached) with_detached.insert(entry.section);
  }

  // Those sections are loaded, all at once.
  const format::Scene* scene = with_detached.empty() ? nullptr : catalog.find_scene(journal.scene);
  if (scene == nullptr) return {};
  std::uint64_t largest = 0;
  std::uint64_t bytes = 0;
  for (const format::SectionEntry* section : *scene->sections()) {
    largest = std::max(largest, section->size());
    if (with_detached.erase(content_of(*section)) == 0 && !is_global(*section)) {
      to_replay.erase(content_of(*section));
    } else {
      bytes = saturated_sum(bytes, saturated_sum(section->size(), kSectionOverhead));
    }
  }
  // The rest have changed since, and their entities may now be in any of them.
  for (std::size_t left = with_detached.size(); left != 0; --left)
    bytes = saturated_sum(bytes, saturated_sum(largest, kSectionOverhead));
  for (const auto& [section, replayed] : to_replay) bytes = saturated_sum(bytes, replayed);
  return add(bytes);
}

Result<> RestoreEstimate::add_scene(const format::Scene& scene) {
  std::uint64_t bytes = kSectionOverhead;
  for (const format::SectionEntry* section : *scene.sections())
    bytes = saturated_sum(bytes, saturated_sum(section->size(), kSectionOverhead));
  return add(bytes);
}

Result<> RestoreEstimate::add_owners(const SavedWorld& saved, std::span<const std::unique_ptr<PrefabSource>> prefabs) {
  std::vector<std::uint64_t> sizes = {kEntityOverhead};
  for (const auto& prefab : prefabs) sizes.push_back(prefab != nullptr ? bytes_of_a_copy(*prefab) : kEntityOverhead);
  std::uint64_t bytes = 0;
  for (const SavedWorld::Owner& owner : saved.owners) bytes = saturated_sum(bytes, sizes[owner.prefab]);
  return add(bytes);
}

Result<> RestoreEstimate::add(std::uint64_t bytes) {
  sum_ = saturated_sum(sum_, bytes);
  if (sum_ <= limit_) return {};
  return Error{ErrorCode::Limit, concat({"restoring the save would take more than the limit of ",
                                         std::to_string(limit_), " bytes (memory_limit)"})};
}

}  // namespace kiln::detail
