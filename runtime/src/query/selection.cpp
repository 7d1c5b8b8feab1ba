#include "query/selection.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "kiln/components.hpp"
#include "query/access.hpp"
#include "query/observed.hpp"
#include "query/singletons.hpp"

namespace kiln::detail {
namespace {

constexpr std::size_t kPrefetchedBytes = 1024;

bool reads_bits(const Term& term) {
  return term.layout->enableable && term.need <= Need::AnyOf && term.need != Need::Present;
}

// The terms of one with_any() follow each other.
std::size_t end_of_group(std::span<const Term> terms, std::size_t first) {
  std::size_t end = first;
  while (end < terms.size() && terms[end].need == Need::AnyOf && terms[end].group == terms[first].group) ++end;
  return end;
}

}  // namespace

Selection::Selection(Store& store, std::span<const Term> parameters, const Conditions& conditions, Version since)
    : store_(store), conditions_(conditions), parameters_(parameters.data()) {
  if (parameters.size() + conditions.terms.size() > kMaxTerms) {
    store.reporter().fault({ErrorCode::Limit, concat({"a function and its query name more than ",
                                                      std::to_string(kMaxTerms), " components"})});
    return;
  }
  is_valid_ = true;
  parameter_count_ = parameters.size();
  term_count_ =
      std::ranges::copy(conditions.terms, std::ranges::copy(parameters, terms_.begin()).out).out - terms_.begin();

  for (std::size_t index = 0; index < term_count_; ++index) {
    Term& term = terms_[index];
    // Parameters and change filters leave it to another term to say whether the component may be disabled.
    const auto says_otherwise = [&](const Term& other) {
      return other.layout->id == term.layout->id && (other.need == Need::Present || other.need == Need::Disabled);
    };
    if (term.need == Need::Enabled && term.layout->enableable && (index < parameter_count_ || term.changed) &&
        std::ranges::any_of(terms(), says_otherwise)) {
      term.need = Need::Present;
    }
    const auto writes_it_elsewhere = [&](const Term& other) {
      return !is_about_the_row(other) && other.access == Access::Write && other.layout->id == term.layout->id;
    };
    written_elsewhere_[index] = term.access != Access::Neither && std::ranges::any_of(terms(), writes_it_elsewhere);
    names_disabled_ |= is_about_the_row(term) && term.layout->id == layout_of<Disabled>().id;
    filters_changes_ |= term.changed;
    filters_rows_ |= reads_bits(term);
  }
  restart(parameters, since);
}

bool Selection::restart(std::span<const Term> parameters, Version since) {
  since_ = since;
  filters_chunks_ = filters_changes_ || !conditions_.shared.empty() || conditions_.section || conditions_.instance;
  return is_valid_ && parameters.data() == parameters_ && parameters.size() + conditions_.terms.size() == term_count_;
}

void Selection::announce() const {
  if (store_.observer() != nullptr) note_terms(*store_.observer(), terms());
}

bool Selection::find_singletons(std::array<Entity, kMaxTerms>& singletons) const {
  for (std::size_t term = 0; term < parameter_count_; ++term) {
    if (terms_[term].need != Need::Single) continue;
    const ComponentLayout& layout = *terms_[term].layout;
    singletons[term] = find_singleton(store_, layout);
    const Cell cell = find_cell(store_, singletons[term], layout);
    if (cell.chunk == nullptr || !cell.chunk->open_values(cell.component)) return false;
  }
  return is_valid_;
}

bool Selection::matches(const Archetype& archetype, Components& components) const {
  if (!is_valid_ || (!names_disabled_ && archetype.has<Disabled>())) return false;
  for (std::size_t index = 0; index < term_count_; ++index) {
    const Term& term = terms_[index];
    components[index] = static_cast<std::uint16_t>(is_about_the_row(term) ? archetype.find(*term.layout) : kAbsent);
    if (components[index] == kAbsent ? term.need <= Need::Present
                                     : term.need == Need::Absent && !term.layout->enableable)
      return false;
  }
  for (std::size_t index = 0, end = 0; index < term_count_; index = std::max(end, index + 1)) {
    end = end_of_group(terms(), index);
    const auto is_absent = [](std::uint16_t component) { return component == kAbsent; };
    if (end != index && std::all_of(components.data() + index, components.data() + end, is_absent)) return false;
  }
  for (std::size_t index = 0; index < term_count_; ++index) {
    if (components[index] != kAbsent && !store_.declare(*archetype.types()[components[index]], *terms_[index].layout))
      return false;
  }
  return true;
}

bool Selection::has_changed(const Chunk& chunk, const std::uint16_t* components) const {
  if (std::max(chunk.born(), chunk.arrived()) > since_) return true;
  for (std::size_t term = parameter_count_; term < term_count_; ++term) {
    if (terms_[term].changed && chunk.version(components[term]) > since_) return true;
  }
  return false;
}

bool Selection::passes_filters(Chunk& chunk, const std::uint16_t* components) const {
  const Home& home = *chunk.table().home;
  if ((conditions_.section || conditions_.instance) && home.instance == 0) return false;
  if (conditions_.section && *conditions_.section != home.section) return false;
  if (conditions_.instance && conditions_.instance->id != home.instance) return false;
  if (filters_changes_ && !has_changed(chunk, components)) return false;
  return std::ranges::all_of(conditions_.shared, [&](const SharedFilter& filter) {
    const std::byte* value = chunk.read(chunk.archetype().find(*filter.layout));
    return value != nullptr && std::memcmp(value, filter.value.data(), filter.value.size()) == 0;
  });
}

RowMask Selection::rows_of(Chunk& chunk, const std::uint16_t* components) const {
  RowMask rows = chunk.live_rows();
  const auto keep = [&](RowMask& mask, std::size_t term, bool enabled) {
    if (const std::byte* bits = chunk.read(components[term], kBits)) mask.keep(bits, enabled);
  };
  for (std::size_t index = 0, end = 0; filters_rows_ && index < term_count_; index = std::max(end, index + 1)) {
    end = end_of_group(terms(), index);
    if (end == index) {
      if (reads_bits(terms_[index]) && components[index] != kAbsent)
        keep(rows, index, terms_[index].need == Need::Enabled);
      continue;
    }
    RowMask with_none(chunk.rows());
    for (std::size_t term = index; term < end; ++term) {
      if (components[term] != kAbsent) reads_bits(terms_[term]) ? keep(with_none, term, false) : with_none.clear();
    }
    rows.drop(with_none);
  }
  if (chunk.damaged()) rows.clear();
  return rows;
}

// Promotes first, so that a column which is both read and written has one address.
void Selection::fetch(Chunk& chunk, const std::uint16_t* components, Version now, std::byte** columns) const {
  for (std::size_t index = 0; index < parameter_count_; ++index) {
    const Term& term = terms_[index];
    if (components[index] == kAbsent) continue;
    if (term.access == Access::Write) chunk.mark_written(components[index], now);
    if (term.access != Access::Write && !written_elsewhere_[index]) continue;
    if (term.fetch == Fetch::Bits) {
      chunk.write(components[index], kBits);
    } else if (term.fetch == Fetch::Values || written_elsewhere_[index]) {
      chunk.promote_values(components[index]);
    }
  }
  for (std::size_t index = 0; index < parameter_count_; ++index) {
    const Fetch wanted = components[index] != kAbsent ? terms_[index].fetch : Fetch::Nothing;
    const bool is_fetched = wanted == Fetch::Values || wanted == Fetch::Bits;
    columns[index] =
        is_fetched ? const_cast<std::byte*>(chunk.read(components[index], wanted == Fetch::Bits ? kBits : 0)) : nullptr;
  }
}

void Selection::run(Chunk& chunk, const std::uint16_t* components, const LaneContext& context, Body body,
                    const ReadAhead& ahead) const {
  std::array<std::byte*, kMaxTerms> columns;
  Rows rows{.context = &context,
            .chunk = &chunk,
            .columns = columns.data(),
            .components = components,
            .entities = chunk.entities(),
            .first = chunk.baked().first};
  const auto run_rows = [&](std::uint32_t begin, std::uint32_t end) {
    if (rows.end == 0) fetch(chunk, components, context.now, columns.data());
    rows.begin = begin;
    rows.end = end;
    if (chunk.damaged()) return;
    if (store_.observer() != nullptr) [[unlikely]]
      note_rows(*store_.observer(), terms().first(parameter_count_), rows);
    if (ahead.empty()) return body(rows);
    for (const std::size_t step = ahead.rows_per_step(); rows.begin < end; rows.begin = rows.end) {
      rows.end = std::min<std::size_t>(rows.begin + step, end);
      ahead.step(rows.begin, rows.end);
      body(rows);
    }
  };
  if (!filters_rows_ && chunk.live_count() == chunk.rows()) return run_rows(0, chunk.rows());
  rows_of(chunk, components).each_run(run_rows);
}

void Selection::prefetch_slots(const Chunk& chunk, const std::uint16_t* components) const {
  for (std::size_t index = 0; index < parameter_count_; ++index) {
    if (components[index] != kAbsent) __builtin_prefetch(&chunk.slot(components[index]));
  }
}

void Selection::prefetch_columns(const Chunk& chunk, const std::uint16_t* components, ReadAhead* ahead) const {
  for (std::size_t index = 0; index < parameter_count_; ++index) {
    if (terms_[index].fetch != Fetch::Values || components[index] == kAbsent) continue;
    Slot& slot = chunk.slot(components[index]);
    const std::byte* data = std::atomic_ref(slot.values.data).load(std::memory_order_relaxed);
    const std::size_t size = std::size_t{chunk.rows()} * slot.values.stride;
    if (data == nullptr) {
      if (ahead != nullptr && slot.baked != kNoComponent) ahead->add(chunk.baked().source->stored_bytes(chunk, slot));
    } else if (ahead != nullptr && slot.values.stride <= ReadAhead::kLine) {  // or lines may go unread
      ahead->add({data, size});
    } else {
      for (std::size_t offset = 0; offset < std::min(kPrefetchedBytes, size); offset += ReadAhead::kLine)
        __builtin_prefetch(data + offset, 0, 2);
    }
  }
}

void Selection::each_chunk(FunctionRef<void(Chunk&, const std::uint16_t*)> visit) const {
  announce();
  Components components;
  for (const Archetype* archetype : store_.tables().archetypes()) {
    if (archetype->tables().empty() || !matches(*archetype, components)) continue;
    for (const Table* table : archetype->tables()) {
      if (table->home->hidden) continue;
      for (Chunk* chunk : table->chunks) {
        if (admits(*chunk, components.data())) visit(*chunk, components.data());
      }
    }
  }
}

}  // namespace kiln::detail
