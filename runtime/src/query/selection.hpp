// Which rows a function's parameters and a query's conditions pick, and how to hand them to the function. It allocates
// nothing and remembers no chunk: see QueryRun for that.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>

#include "ecs/store.hpp"
#include "kiln/detail/binding.hpp"
#include "kiln/function_ref.hpp"
#include "query/access.hpp"
#include "query/read_ahead.hpp"

namespace kiln::detail {

static_assert(kAbsent == kNoComponent);

using Body = FunctionRef<void(const Rows&)>;

// For each term, its position in an archetype or kAbsent.
using Components = std::array<std::uint16_t, kMaxTerms>;

class Selection {
 public:
  // `conditions` must outlive it. `since` is when the query last ran. With too many terms it reports that, and picks
  // nothing.
  Selection(Store& store, std::span<const Term> parameters, const Conditions& conditions, Version since);

  // Makes it ready for another run. False if that needs a new one: the function is another, or the query has more
  // terms.
  bool restart(std::span<const Term> parameters, Version since);

  std::span<const Term> terms() const { return {terms_.data(), term_count_}; }

  // Tells the store's observer, if any, that it is put to use. each_chunk() does that itself.
  void announce() const;

  // False if one that the function takes does not exist.
  bool find_singletons(std::array<Entity, kMaxTerms>& singletons) const;

  // From coarse to fine. Each assumes that the ones before hold.
  bool matches(const Archetype& archetype, Components& components) const;
  bool admits(Chunk& chunk, const std::uint16_t* components) const {
    return chunk.live_count() != 0 && !chunk.damaged() && (!filters_chunks_ || passes_filters(chunk, components));
  }
  RowMask rows_of(Chunk& chunk, const std::uint16_t* components) const;

  // Calls `body` for each run of those rows. With anything to read `ahead`, the runs are short.
  void run(Chunk& chunk, const std::uint16_t* components, const LaneContext& context, Body body,
           const ReadAhead& ahead = ReadAhead()) const;

  // These ask the CPU for what run() will want, which its own prefetching cannot foresee. The second reads the slots,
  // and asks only for the start of a column that it does not leave to `ahead`.
  void prefetch_slots(const Chunk& chunk, const std::uint16_t* components) const;
  void prefetch_columns(const Chunk& chunk, const std::uint16_t* components, ReadAhead* ahead) const;

  // Calls visit(chunk, components) for each chunk that it admits.
  void each_chunk(FunctionRef<void(Chunk&, const std::uint16_t*)> visit) const;

 private:
  bool passes_filters(Chunk& chunk, const std::uint16_t* components) const;
  bool has_changed(const Chunk& chunk, const std::uint16_t* components) const;
  void fetch(Chunk& chunk, const std::uint16_t* components, Version now, std::byte** columns) const;

  Store& store_;
  const Conditions& conditions_;
  const Term* parameters_;
  Version since_ = 0;
  std::array<Term, kMaxTerms> terms_;         // the parameters, then the conditions
  std::bitset<kMaxTerms> written_elsewhere_;  // for each term, whether a Lookup may write its component
  std::size_t parameter_count_ = 0;
  std::size_t term_count_ = 0;
  bool is_valid_ = false;
  bool names_disabled_ = false;
  bool filters_changes_ = false;
  bool filters_chunks_ = false;
  bool filters_rows_ = false;
};

// Whether a function runs on entities at all, rather than once.
inline bool takes_entities(const Signature& signature) {
  return (signature.extent & (kChunk | kEntity | kRun)) != 0;
}

inline bool has_conditions(const Conditions& conditions) {
  return std::ranges::any_of(conditions.terms, is_about_the_row) || conditions.section || conditions.instance;
}

inline void run_once(const LaneContext& context, std::size_t begin, std::size_t end, Body body) {
  body({.context = &context, .begin = begin, .end = end});
}

}  // namespace kiln::detail
