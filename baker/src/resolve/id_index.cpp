#include "resolve/id_index.hpp"

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>

#include "cook/cooked_model.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

bool comes_before(const IdEntry& a, const IdEntry& b) {
  return std::tie(a.hash, a.layer, a.at.piece, a.at.row) < std::tie(b.hash, b.layer, b.at.piece, b.at.row);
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
      entries.push_back({entities.table.id_hash(row), placing.alias, {piece, row}, 0, placing.incomplete});
    }
  }
  return entries;
}

}  // namespace

IdIndex::IdIndex(std::vector<IdEntry> entries, bool complete) : entries_(std::move(entries)), complete_(complete) {
  tbb::parallel_sort(entries_, [](const IdEntry& a, const IdEntry& b) { return comes_before(a, b); });
}

IdIndex::IdIndex(std::span<const Resolved> pieces, bool complete) : IdIndex(entries_of(pieces), complete) {
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    const std::vector<FormerId>& formers = pieces[piece].former_ids;
    for (std::uint32_t at = 0; at < formers.size(); ++at)
      former_ids_.push_back({hash_name(formers[at].id), 0, piece, at});
  }
}

const IdEntry* IdIndex::find_hash(std::uint64_t hash) const {
  const auto entry = std::ranges::lower_bound(entries_, hash, {}, &IdEntry::hash);
  return entry != entries_.end() && entry->hash == hash ? &*entry : nullptr;
}

std::optional<IdIndex::Found> IdIndex::find(std::string_view id) const {
  if (const IdEntry* entry = find_hash(hash_name(id))) return Found{entry, id};
  // Without a slash, this looks for the root of what a "from" brings, whose id is empty.
  const std::size_t name = id.rfind('/') + 1;
  if (name == 1 || name == id.size()) return std::nullopt;
  const std::string_view above = id.substr(0, name == 0 ? 0 : name - 1);
  const IdEntry* instance = find_hash(hash_name(above));
  if (instance == nullptr || instance->alias != hash_name(id.substr(name))) return std::nullopt;
  return Found{instance, above};
}

bool IdIndex::may_have_lost(std::string_view id) const {
  for (std::size_t slash = id.find('/'); slash != std::string_view::npos; slash = id.find('/', slash + 1)) {
    const IdEntry* instance = find_hash(hash_name(id.substr(0, slash)));
    if (instance == nullptr) break;
    if (instance->incomplete) return true;
  }
  return !complete_;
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
    const CookedNode* node = placed.model->find(id.substr(id.rfind('/') + 1));
    return node != nullptr && node->hidden;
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
