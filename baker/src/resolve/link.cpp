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
  return index;
}

}  // namespace kiln::baker
