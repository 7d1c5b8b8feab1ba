#include "resolve/id_index.hpp"

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

bool comes_before(const IdEntry& a, const IdEntry& b) {
  return std::tie(a.hash, a.at.piece, a.at.row) < std::tie(b.hash, b.at.piece, b.at.row);
}

std::vector<IdEntry> entries_of(std::span<const Resolved> pieces) {
  std::size_t count = 0;
  for (const Resolved& piece : pieces) count += piece.table.size();
  std::vector<IdEntry> entries;
  entries.reserve(count);
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    const Resolved& entities = pieces[piece];
    for (std::uint32_t row = 0; row < entities.table.size(); ++row) {
      const Placing& placing = entities.placings[row];
      entries.push_back({entities.table.id_hash(row), placing.alias, {piece, row}, placing.incomplete});
    }
  }
  return entries;
}

}  // namespace

IdIndex::IdIndex(std::span<const Resolved> pieces, bool complete) : entries_(entries_of(pieces)), complete_(complete) {
  tbb::parallel_sort(entries_, [](const IdEntry& a, const IdEntry& b) { return comes_before(a, b); });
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
  const auto hides_it = [&](const PlacedModel& placed) {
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
