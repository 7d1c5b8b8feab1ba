// Finds the entities of one file by id.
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

// Numbers the rows through the pieces: gives each one's first, and then the count.
std::vector<std::uint32_t> first_rows_of(std::span<const Resolved> pieces);

struct IdEntry {
  std::uint64_t hash = 0;
  std::uint64_t alias = 0;  // see Placing
  LayerRow at;
  bool incomplete = false;
};

template <class Entry>
struct FoundId {
  Entry entry;
  std::string_view id;  // the entity's own: "gate" for "gate/wall_gated"
};

// In these two, `find_hash` gives an optional entry with an `alias` and an `incomplete`.
template <class Entry, class FindHash>
std::optional<FoundId<Entry>> find_id(std::string_view id, FindHash find_hash) {
  if (const std::optional<Entry> entry = find_hash(hash_name(id))) return FoundId<Entry>{*entry, id};
  // Without a slash, this looks for the root of what a "from" brings, whose id is empty.
  const std::size_t name = id.rfind('/') + 1;
  if (name == 1 || name == id.size()) return std::nullopt;
  const std::string_view above = id.substr(0, name == 0 ? 0 : name - 1);
  const std::optional<Entry> instance = find_hash(hash_name(above));
  if (!instance || instance->alias != hash_name(id.substr(name))) return std::nullopt;
  return FoundId<Entry>{*instance, above};
}

template <class FindHash>
bool is_below_incomplete(std::string_view id, FindHash find_hash) {
  for (std::size_t slash = id.find('/'); slash != std::string_view::npos; slash = id.find('/', slash + 1)) {
    const auto instance = find_hash(hash_name(id.substr(0, slash)));
    if (!instance) break;
    if (instance->incomplete) return true;
  }
  return false;
}

class IdIndex {
 public:
  IdIndex() = default;

  // `complete` is false if entities may be missing because of an error.
  IdIndex(std::span<const Resolved> pieces, bool complete);

  // Sorted by hash.
  std::span<const IdEntry> entries() const { return entries_; }
  bool complete() const { return complete_; }

  std::optional<FoundId<IdEntry>> find(std::string_view id) const;
  std::optional<IdEntry> find_hash(std::uint64_t hash) const;

  // Whether an error that has been reported may be why `id` is missing.
  bool may_have_lost(std::string_view id) const;

 private:
  BulkArray<IdEntry> entries_;
  bool complete_ = true;
};

// Why there is no `id` among `ids`: the ids generated for a repeated name, or else the nearest. To follow a sentence.
std::string explain_missing_id(std::string_view id, std::span<const std::string_view> ids);
std::string explain_missing_id(std::string_view id, const Resolved& entities);

// Empty unless the id ends in that of a joint which "expose_joints" hides in one of these entities' models.
std::string explain_hidden_joint(std::string_view id, const Resolved& entities);

}  // namespace kiln::baker
