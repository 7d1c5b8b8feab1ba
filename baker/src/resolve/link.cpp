#include "resolve/link.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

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

std::string_view short_id(std::string_view id) {
  return id.substr(id.rfind('/') + 1);
}

// A save could not tell which of two entities an id means.
void check_former_ids(std::span<const IdIndex* const> summaries, const IdIndex& index,
                      FunctionRef<const Layer&(std::uint32_t)> layer_at, Locator& locator, Diagnostics& diagnostics) {
  std::vector<FormerIdEntry> entries;
  for (std::uint32_t layer = 0; layer < summaries.size(); ++layer) {
    for (const FormerIdEntry& entry : summaries[layer]->former_ids()) entries.emplace_back(entry).layer = layer;
  }
  std::ranges::sort(entries);
  for (std::size_t at = 0; at < entries.size(); ++at) {
    const IdEntry* present = index.find_hash(entries[at].hash);
    if (present == nullptr && (at == 0 || entries[at - 1].hash != entries[at].hash)) continue;
    const Resolved& entities = layer_at(entries[at].layer).pieces[entries[at].piece];
    const auto& [row, former] = entities.former_ids[entries[at].position];
    const std::string_view id = entities.table.id(row);
    const bool follows_from_above = short_id(id) == short_id(former) && id != former;
    if (follows_from_above) continue;

    const Resolved& others = present != nullptr ? layer_at(present->layer).pieces[present->at.piece]
                                                : layer_at(entries[at - 1].layer).pieces[entries[at - 1].piece];
    const std::uint32_t other = present != nullptr ? present->at.row : others.former_ids[entries[at - 1].position].row;
    diagnostics.error(
        locator.locate_row(entities, row),
        fmt::format("{} cannot be renamed from {}, which is {} id of {}", in_quotes(id), in_quotes(former),
                    present != nullptr ? "the" : "already a former", in_quotes(others.table.id(other))),
        {{locator.locate_row(others, other), "that entity is here"}});
  }
}

}  // namespace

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
  check_former_ids(summaries, index, layer_at, locator, diagnostics);
  return index;
}

}  // namespace kiln::baker
