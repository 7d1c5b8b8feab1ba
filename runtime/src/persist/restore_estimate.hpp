// The memory that restoring a save takes, added up from its counts before any of it is taken.
#pragma once

#include <cstdint>

#include "kiln/result.hpp"
#include "load/catalog.hpp"
#include "persist/saved_world.hpp"
#include "world/prefab_source.hpp"

namespace kiln::detail {

// Each function fails once the sum is past the limit.
class RestoreEstimate {
 public:
  explicit RestoreEstimate(std::uint64_t limit) : limit_(limit) {}

  // Also fails if one is malformed.
  Result<> add_differences(const SavedWorld& saved, const Catalog& catalog);

  // For loading it as a prefab.
  Result<> add_scene(const format::Scene& scene);

  // Of the save's prefabs, null where one is gone.
  Result<> add_owners(const SavedWorld& saved, std::span<const std::unique_ptr<PrefabSource>> prefabs);

 private:
  Result<> add_journal(const CopyJournal& journal, const Glossary& glossary, const Catalog& catalog);
  Result<> add(std::uint64_t bytes);

  std::uint64_t limit_;
  std::uint64_t sum_ = 0;
};

}  // namespace kiln::detail
