#include "resolve/id_index.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash_sort.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

BulkArray<IdEntry> entries_of(std::span<const Resolved> pieces) {
  const std::vector<std::uint32_t> firsts = first_rows_of(pieces);
  BulkArray<IdEntry> entries(firsts.back());
  for_each_index(pieces.size(), 1, [&](std::size_t piece) {
    const Resolved& entities = pieces[piece];
    for (std::uint32_t row = 0; row < entities.table.size(); ++row) {
      const Placing& placing = entities.placings[row];
      entries[firsts[piece] + row] = {
          entities.table.id_hash(row), placing.alias, {static_cast<std::uint32_t>(piece), row}, placing.incomplete};
    }
  });
  return entries;
}

}  // namespace

std::vector<std::uint32_t> first_rows_of(std::span<const Resolved> pieces) {
  std::vector<std::uint32_t> firsts = {0};
  for (const Resolved& piece : pieces) firsts.push_back(firsts.back() + piece.table.size());
  return firsts;
}

IdIndex::IdIndex(std::span<const Resolved> pieces, bool complete) : entries_(entries_of(pieces)), complete_(complete) {
  sort_by_hash(entries_);
}

std::optional<IdEntry> IdIndex::find_hash(std::uint64_t hash) const {
  const auto entry = std::ranges::lower_bound(entries_, hash, {}, &IdEntry::hash);
  return entry != entries_.end() && entry->hash == hash ? std::optional(*entry) : std::nullopt;
}

std::optional<FoundId<IdEntry>> IdIndex::find(std::string_view id) const {
  return find_id<IdEntry>(id, [&](std::uint64_t hash) { return find_hash(hash); });
}

bool IdIndex::may_have_lost(std::string_view id) const {
  return !complete_ || is_below_incomplete(id, [&](std::uint64_t hash) { return find_hash(hash); });
}

std::string explain_missing_id(std::string_view id, std::span<const std::string_view> ids) {
  constexpr std::size_t kMostListed = 8;
  std::vector<std::string> generated;
  for (const std::string_view other : ids) {
    if (other.starts_with(id) && other.substr(id.size()).starts_with('#')) generated.push_back(in_quotes(other));
  }
  if (generated.size() < 2) return suggestion(id, ids);
  std::ranges::sort(generated);
  const std::size_t count = generated.size();
  generated.resize(std::min(count, kMostListed));
  return fmt::format("; {} nodes have that name, so use one of their ids: {}{}", count, fmt::join(generated, ", "),
                     count > kMostListed ? ", ..." : "");
}

std::string explain_hidden_joint(std::string_view id, const Resolved& entities) {
  const auto hides_it = [&](const ModelInstance& placed) {
    return std::ranges::count(placed.hidden_joints, hash_name(id.substr(id.rfind('/') + 1))) != 0;
  };
  return std::ranges::any_of(entities.models, hides_it) ? R"(; add that joint to its model's "expose_joints")" : "";
}

std::string explain_missing_id(std::string_view id, const Resolved& entities) {
  if (std::string hidden = explain_hidden_joint(id, entities); !hidden.empty()) return hidden;
  const EntityTable& table = entities.table;
  std::vector<std::string_view> ids;
  ids.reserve(table.size());
  for (std::uint32_t row = 0; row < table.size(); ++row) ids.push_back(table.id(row));
  return explain_missing_id(id, ids);
}

}  // namespace kiln::baker
