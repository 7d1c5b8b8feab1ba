#include "ecs/query_runner.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/parallel.hpp"
#include "format/columns.hpp"
#include "kiln/components.hpp"

namespace kiln::detail {
namespace {

// The first row from `row` on whose bit equals `wanted`, or `end`.
std::uint32_t next_row(std::span<const std::uint64_t> mask, std::uint32_t row, std::uint32_t end, bool wanted) {
  while (row < end) {
    const std::uint64_t word = (wanted ? mask[row / 64] : ~mask[row / 64]) >> (row % 64);
    if (word != 0) return std::min(end, row + static_cast<std::uint32_t>(std::countr_zero(word)));
    row = (row / 64 + 1) * 64;
  }
  return end;
}

bool is_hidden_from(std::span<const Term> terms, const Archetype& archetype) {
  const auto names_the_tag = [](const Term& term) {
    return term.layout != nullptr && term.layout->id == layout_of<Disabled>().id;
  };
  return archetype.find(layout_of<Disabled>()) != Archetype::kAbsent && std::ranges::none_of(terms, names_the_tag);
}

}  // namespace

QueryRunner::QueryRunner(const std::shared_ptr<Store>& store, std::span<const Term> conditions)
    : store_(*store),
      identity_(store),
      terms_(conditions.begin(), conditions.end()),
      filters_changes_(std::any_of(conditions.begin(), conditions.end(),
                                   [](const Term& term) { return term.access == Access::Changed; })) {}

bool QueryRunner::serves(const std::shared_ptr<Store>& store, std::span<const Term> conditions) const {
  return !identity_.expired() && &store_ == store.get() && terms_.size() == parameter_count_ + conditions.size();
}

void QueryRunner::bind(std::span<const Term> parameters) {
  if (parameters.data() == parameters_ && parameters.size() == parameter_count_) return;
  terms_.erase(terms_.begin(), terms_.begin() + static_cast<std::ptrdiff_t>(parameter_count_));
  terms_.insert(terms_.begin(), parameters.begin(), parameters.end());
  parameters_ = parameters.data();
  parameter_count_ = parameters.size();
  matches_.clear();
  archetypes_seen_ = 0;
}

void QueryRunner::run(Executor* executor, Time time, std::span<const Term> parameters, Body body) {
  bind(parameters);
  match_new_archetypes();
  work_.clear();
  for (const Match& match : matches_) {
    for (Chunk* chunk : match.archetype->chunks()) {
      if (!filters_changes_ || changed(*chunk, match)) work_.push_back({chunk, &match});
    }
  }

  const Version now = store_.begin_run();
  parallel_for(executor, work_.size(), [&](std::size_t index) { run_chunk(work_[index], now, time, body); });
  last_run_ = now;
}

void QueryRunner::match_new_archetypes() {
  const auto archetypes = store_.archetypes();
  for (; archetypes_seen_ < archetypes.size(); ++archetypes_seen_) {
    const Archetype& archetype = *archetypes[archetypes_seen_];
    if (is_hidden_from(terms_, archetype)) continue;
    Match match{&archetype, {}, false};
    for (const Term& term : terms_) {
      const std::size_t component = term.layout != nullptr ? archetype.find(*term.layout) : Archetype::kAbsent;
      if (!accepts(archetype, term, component)) break;
      match.components.push_back(component);
      match.has_enabled_bits |= component != Archetype::kAbsent && term.layout->enableable;
    }
    if (match.components.size() == terms_.size()) matches_.push_back(std::move(match));
  }
}

bool QueryRunner::accepts(const Archetype& archetype, const Term& term, std::size_t component) {
  if (term.access == Access::Optional) return true;
  if (component == Archetype::kAbsent) return term.access == Access::None || term.access == Access::Without;
  if (term.access == Access::Without && !term.layout->enableable) return false;
  return store_.declare(*archetype.types()[component], *term.layout);
}

bool QueryRunner::changed(const Chunk& chunk, const Match& match) const {
  if (chunk.born() > last_run_) return true;
  for (std::size_t term = parameter_count_; term < terms_.size(); ++term) {
    if (terms_[term].access == Access::Changed && chunk.version(values_column(match.components[term])) > last_run_) {
      return true;
    }
  }
  return false;
}

// Sets the bit of each row that the enabled bits let through. False if there is none.
bool QueryRunner::select_rows(const Work& work, std::span<std::uint64_t> mask) const {
  std::fill(mask.begin(), mask.end(), ~std::uint64_t{0});
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    const std::size_t component = work.match->components[term];
    if (component == Archetype::kAbsent || !terms_[term].layout->enableable) continue;
    const auto* bits = reinterpret_cast<const std::uint64_t*>(work.chunk->read(enabled_column(component)));
    if (bits == nullptr) return false;
    const std::uint64_t flip = terms_[term].access == Access::Without ? ~std::uint64_t{0} : 0;
    for (std::size_t word = 0; word < mask.size(); ++word) mask[word] &= bits[word] ^ flip;
  }
  return next_row(mask, 0, work.chunk->rows(), true) < work.chunk->rows();
}

void QueryRunner::run_chunk(const Work& work, Version now, Time time, Body body) const {
  Chunk& chunk = *work.chunk;
  std::array<std::uint64_t, format::bit_words(format::kMaxChunkRows)> words;
  const std::span mask(words.data(), format::bit_words(chunk.rows()));
  if (work.match->has_enabled_bits && !select_rows(work, mask)) return;

  std::array<std::byte*, kMaxParameters> columns;
  for (std::size_t term = 0; term < parameter_count_; ++term) {
    const std::size_t column = values_column(work.match->components[term]);
    const Access access = terms_[term].access;
    columns[term] = access == Access::Write  ? chunk.write(column, now)
                    : access == Access::Read ? const_cast<std::byte*>(chunk.read(column))
                                             : nullptr;
  }
  if (chunk.damaged()) return;

  Rows rows{columns.data(), 0, chunk.rows(), chunk.rows(), chunk.first(), time};
  if (!work.match->has_enabled_bits) {
    body(rows);
    return;
  }
  for (rows.end = 0; (rows.begin = next_row(mask, rows.end, chunk.rows(), true)) < chunk.rows();) {
    rows.end = next_row(mask, rows.begin, chunk.rows(), false);
    body(rows);
  }
}

}  // namespace kiln::detail
