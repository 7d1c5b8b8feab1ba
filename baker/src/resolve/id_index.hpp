// Finds entities by id. It holds nothing but hashes and places, so most edits leave it as it was.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "resolve/resolved.hpp"

namespace kiln::baker {

// A row of one of a layer's pieces.
struct LayerRow {
  std::uint32_t piece = 0;
  std::uint32_t row = 0;
};

struct IdEntry {
  std::uint64_t hash = 0;
  std::uint64_t alias = 0;  // see Placing
  LayerRow at;
  std::uint32_t layer = 0;  // in its scene; zero in a layer's own index
  bool incomplete = false;
};

struct FormerIdEntry {
  std::uint64_t hash = 0;
  std::uint32_t layer = 0;
  std::uint32_t piece = 0;
  std::uint32_t position = 0;  // in Resolved::former_ids

  friend auto operator<=>(const FormerIdEntry&, const FormerIdEntry&) = default;
};

class IdIndex {
 public:
  struct Found {
    const IdEntry* entry = nullptr;
    std::string_view id;  // the entity's own: "gate" for "gate/wall_gated"
  };

  IdIndex() = default;

  // `complete` is false if entities may be missing because of an error.
  IdIndex(std::vector<IdEntry> entries, bool complete);
  IdIndex(std::span<const Resolved> pieces, bool complete);

  // Sorted by hash.
  std::span<const IdEntry> entries() const { return entries_; }
  std::span<const FormerIdEntry> former_ids() const { return former_ids_; }  // of the pieces, in no order
  bool complete() const { return complete_; }

  std::optional<Found> find(std::string_view id) const;

  const IdEntry* find_hash(std::uint64_t hash) const;

  // Whether an error that has been reported may be why `id` is missing.
  bool may_have_lost(std::string_view id) const;

 private:
  std::vector<IdEntry> entries_;
  std::vector<FormerIdEntry> former_ids_;
  bool complete_ = true;
};

// Why there is no `id` among `ids`: the ids generated for a repeated name, or else the nearest. To follow a sentence.
std::string explain_missing_id(std::string_view id, std::span<const std::string_view> ids);
std::string explain_missing_id(std::string_view id, const Resolved& entities);

// Empty unless the id ends in that of a joint which "expose_joints" hides in one of these entities' models.
std::string explain_hidden_joint(std::string_view id, const Resolved& entities);

}  // namespace kiln::baker
