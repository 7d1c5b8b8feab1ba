#include "persist/restore_estimate.hpp"

#include <algorithm>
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
    if (const auto fate = add_difference(saved.glossary, entity.difference); !fate) return fate.error();
  }
  for (const SavedWorld::Copy& copy : saved.copies) {
    std::set<std::uint64_t> with_detached;
    for (const auto& [id, entry] : copy.journal.entries) {
      const Result<Difference::Fate> fate = add_difference(saved.glossary, entry.bytes);
      if (!fate) return fate.error();
      if (*fate == Difference::Fate::Detached) with_detached.insert(entry.section);
    }
    // Those sections are loaded, all at once.
    const format::Scene* scene = with_detached.empty() ? nullptr : catalog.find_scene(copy.journal.scene);
    if (scene == nullptr) continue;
    std::uint64_t largest = 0;
    for (const format::SectionEntry* section : *scene->sections()) {
      largest = std::max(largest, section->size());
      if (with_detached.erase(content_of(*section)) == 0 && !is_global(*section)) continue;
      if (Result<> fits = add(saturated_sum(section->size(), kSectionOverhead)); !fits) return fits;
    }
    // The rest have changed since.
    for (std::size_t left = with_detached.size(); left != 0; --left) {
      if (Result<> fits = add(saturated_sum(largest, kSectionOverhead)); !fits) return fits;
    }
  }
  return {};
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

Result<Difference::Fate> RestoreEstimate::add_difference(const Glossary& glossary, std::string_view bytes) {
  const std::optional<Difference> difference = glossary.decode(bytes);
  if (!difference) return damaged_save("an entity's differences are malformed");
  std::uint64_t size = sizeof(Difference);
  // Each value is held twice for a while: in its change, and in its column.
  for (const Change& change : difference->changes)
    size += sizeof(Change) + 2 * std::max<std::uint64_t>(change.values.size(), change.layout().size);
  if (const Result<> fits = add(size); !fits) return fits.error();
  return difference->fate;
}

Result<> RestoreEstimate::add(std::uint64_t bytes) {
  sum_ = saturated_sum(sum_, bytes);
  if (sum_ <= limit_) return {};
  return Error{ErrorCode::Limit, concat({"restoring the save would take more than the limit of ",
                                         std::to_string(limit_), " bytes (memory_limit)"})};
}

}  // namespace kiln::detail
