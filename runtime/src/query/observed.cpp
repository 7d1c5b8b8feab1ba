#include "query/observed.hpp"

#include <algorithm>
#include <array>

#include "ecs/chunk.hpp"

namespace kiln::detail {
namespace {

// An optional parameter is null where its component is disabled.
std::uint64_t rows_given(const Term& term, std::uint32_t component, const Rows& rows) {
  if (term.access == Access::Neither || component == kAbsent) return 0;
  if (term.need != Need::Nothing || !term.layout->enableable) return rows.end - rows.begin;
  std::uint64_t count = 0;
  for (std::size_t row = rows.begin; row < rows.end; ++row)
    count += is_enabled({rows.chunk, static_cast<std::uint32_t>(row), component}) ? 1 : 0;
  return count;
}

}  // namespace

void note_terms(Observer& observer, std::span<const Term> terms) {
  for (const Term& term : terms) {
    if (term.access == Access::Neither || term.changed) {
      observer.note(*term.layout, Touch::Selects);
    } else {
      observer.note(*term.layout, term.access == Access::Write ? Touch::AsksToWrite : Touch::AsksToRead);
    }
  }
}

void note_rows(Observer& observer, std::span<const Term> parameters, const Rows& rows) {
  std::array<std::uint64_t, kMaxTerms> given{};
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Term& term = parameters[index];
    given[index] = rows_given(term, rows.components[index], rows);
    if (given[index] == 0) continue;
    if (term.access == Access::Write) observer.note(*term.layout, Touch::OpensToWriting);
    std::uint64_t counted = 0;
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      if (rows.components[earlier] == rows.components[index]) counted = std::max(counted, given[earlier]);
    }
    if (given[index] > counted) observer.note(*term.layout, Touch::VisitsRows, given[index] - counted);
  }
}

}  // namespace kiln::detail
