#include "resolve/link.hpp"

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

bool comes_before(const IdEntry& a, const IdEntry& b) {
  return std::tie(a.hash, a.layer, a.at.piece, a.at.row) < std::tie(b.hash, b.layer, b.at.piece, b.at.row);
}

void report_clash(const Resolved& first, std::uint32_t first_row, const Resolved& second, std::uint32_t second_row,
                  Locator& locator, Diagnostics& diagnostics) {
  const std::string_view id = second.table.id(second_row);
  const std::string_view other = first.table.id(first_row);
  // An instance's clash stands for those of all that it brings, and the parser reports a key repeated in one file.
  if (id == other && (id.find('/') != std::string_view::npos || first.files[0] == second.files[0])) return;

  const Location earlier = locator.locate_row(first, first_row);
  const std::string message =
      id == other ? fmt::format("the id {} is already used at {}:{}", in_quotes(id), earlier.file, earlier.line)
                  : fmt::format("the ids {} and {} have the same hash; rename one", in_quotes(id), in_quotes(other));
  diagnostics.error(locator.locate_row(second, second_row), message, {{earlier, "the other one is here"}});
}

}  // namespace

IdIndex::IdIndex(std::vector<IdEntry> entries, bool complete) : entries_(std::move(entries)), complete_(complete) {
  tbb::parallel_sort(entries_, [](const IdEntry& a, const IdEntry& b) { return comes_before(a, b); });
}

const IdEntry* IdIndex::find_hash(std::uint64_t hash) const {
  const auto entry = std::ranges::lower_bound(entries_, hash, {}, &IdEntry::hash);
  return entry != entries_.end() && entry->hash == hash ? &*entry : nullptr;
}

std::optional<IdIndex::Found> IdIndex::find(std::string_view id) const {
  if (const IdEntry* entry = find_hash(hash_name(id))) return Found{entry, id};
  const std::size_t slash = id.rfind('/');
  if (slash == std::string_view::npos || slash + 1 == id.size()) return std::nullopt;
  const IdEntry* instance = find_hash(hash_name(id.substr(0, slash)));
  if (instance == nullptr || instance->alias != hash_name(id.substr(slash + 1))) return std::nullopt;
  return Found{instance, id.substr(0, slash)};
}

bool IdIndex::may_have_lost(std::string_view id) const {
  for (std::size_t slash = id.find('/'); slash != std::string_view::npos; slash = id.find('/', slash + 1)) {
    const IdEntry* instance = find_hash(hash_name(id.substr(0, slash)));
    if (instance == nullptr) break;
    if (instance->incomplete) return true;
  }
  return !complete_;
}

IdIndex summarize(const Layer& layer) {
  std::size_t count = 0;
  for (const Resolved& piece : layer.pieces) count += piece.table.size();
  std::vector<IdEntry> entries;
  entries.reserve(count);
  for (std::uint32_t piece = 0; piece < layer.pieces.size(); ++piece) {
    const Resolved& entities = layer.pieces[piece];
    for (std::uint32_t row = 0; row < entities.table.size(); ++row) {
      const Placing& placing = entities.placings[row];
      entries.push_back({entities.table.id_hash(row), placing.alias, {piece, row}, 0, placing.incomplete});
    }
  }
  return {std::move(entries), layer.complete};
}

IdIndex link(std::span<const IdIndex* const> summaries, FunctionRef<const Layer&(std::uint32_t)> layer_at,
             Inputs& inputs, Diagnostics& diagnostics) {
  std::size_t count = 0;
  for (const IdIndex* summary : summaries) count += summary->entries().size();
  std::vector<IdEntry> entries;
  entries.reserve(count);
  for (std::uint32_t layer = 0; layer < summaries.size(); ++layer) {
    for (const IdEntry& entry : summaries[layer]->entries()) entries.emplace_back(entry).layer = layer;
  }
  IdIndex index(std::move(entries), std::ranges::all_of(summaries, &IdIndex::complete));

  Locator locator(inputs);
  const IdEntry* first = nullptr;
  for (const IdEntry& entry : index.entries()) {
    if (first == nullptr || first->hash != entry.hash) {
      first = &entry;
      continue;
    }
    report_clash(layer_at(first->layer).pieces[first->at.piece], first->at.row,
                 layer_at(entry.layer).pieces[entry.at.piece], entry.at.row, locator, diagnostics);
  }
  return index;
}

}  // namespace kiln::baker
