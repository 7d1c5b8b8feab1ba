// An Argument has the terms of one parameter and, for a run of rows, gives its value at each. What at() returns lasts
// for one call of the function, so it can hold a copy of an (soa) value and write that back.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "kiln/commands.hpp"
#include "kiln/detail/soa_columns.hpp"
#include "kiln/events.hpp"
#include "kiln/parameters.hpp"
#include "kiln/query.hpp"

namespace kiln::detail {

// What holds for all the rows of a lane.
struct LaneContext {
  Store* store = nullptr;
  Version now = 0;
  Time time;
  Lane lane;
  Commands* commands = nullptr;
  const Audience* audience = nullptr;  // null if none of the function's events is heard
  Arena* arena = nullptr;
  const Entity* singletons = nullptr;  // for each term
};

template <Component T>
Lookup<T> lookup_in(const LaneContext& context) {
  return {*context.store, locator_of(*context.store), context.now};
}

inline constexpr std::uint16_t kAbsent = UINT16_MAX;

// Consecutive matching rows of one chunk; or a job's indices, with no chunk.
struct Rows {
  const LaneContext* context = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
  Chunk* chunk = nullptr;
  std::byte* const* columns = nullptr;        // for each term, from the chunk's first row; null if nothing is fetched
  const std::uint16_t* components = nullptr;  // for each term, its position in the archetype or kAbsent
  const Entity* entities = nullptr;           // null if their indices follow the first's
  Entity first;
};

// What an argument stands for.
enum Extent : unsigned {
  kAnything = 0,
  kChunk = 1,
  kEntity = 2,
  kRun = 4,
  kIndices = 8,
  kGathered = 16,
  kRecords = 32,
  kLane = 64,
  kEmits = 128
};

template <class T>
struct Given {
  T value;
  T get() const { return value; }
};

template <Component T>
constexpr Term term_for(Need need, Fetch fetch = Fetch::Values) {
  if (kIsTag<T> && fetch == Fetch::Values) return {&layout_of<T>(), need};
  return {&layout_of<T>(), need, std::is_const_v<T> ? Access::Read : Access::Write,
          fetch == Fetch::Values && layout_of<T>().soa ? Fetch::Nothing : fetch};
}

template <class Parameter>
struct Argument : Argument<const Parameter&> {
  using Argument<const Parameter&>::Argument;
};

template <class Parameter>
struct Argument<Parameter&> {
  static_assert(sizeof(Parameter) == 0, "not a component, nor another parameter that kiln/parameters.hpp lists");
};

template <Component T>
struct Argument<T&> {
  static_assert(!is_stored_as<T>(Storage::Buffer), "take a buffer component as kiln::Buffer<T>");
  static_assert(check_writable<T>());
  static constexpr bool kIsUniform = kIsTag<T> || is_stored_as<T>(Storage::Shared);
  static constexpr std::array kTerms = {term_for<T>(Need::Enabled)};
  static constexpr unsigned kExtent = kIsUniform ? kChunk : kEntity;

  Argument(const Rows& rows, std::size_t term) : values(reinterpret_cast<T*>(rows.columns[term])) {}

  Given<T&> at(std::size_t row, std::size_t /*end*/) const {
    if constexpr (kIsTag<T>) {
      static std::remove_const_t<T> tag;
      return {tag};
    } else {
      return {values[kIsUniform ? 0 : row]};
    }
  }

  T* values;
};

template <Component T>
  requires(layout_of<T>().soa)
struct Argument<T&> {
  static constexpr std::array kTerms = {term_for<T>(Need::Enabled)};
  static constexpr unsigned kExtent = kEntity;

  [[gnu::always_inline]] Argument(const Rows& rows, std::size_t term) : columns(*rows.chunk, rows.components[term]) {}
  [[gnu::always_inline]] SoaRow<T> at(std::size_t row, std::size_t /*end*/) const { return {columns, row}; }

  SoaColumns<T> columns;
};

// Null where the entity does not have it, or it is disabled.
template <Component T>
struct Argument<T* const&> {
  static_assert(!is_stored_as<T>(Storage::Buffer), "reach an optional buffer through a kiln::Lookup");
  static constexpr std::array kTerms = {term_for<T>(Need::Nothing)};
  static constexpr unsigned kExtent = kEntity;

  struct Maybe {
    Gathered<T> copy;
    T* get() const { return copy ? &*copy : nullptr; }
  };

  Argument(const Rows& all, std::size_t index) : rows(all), term(index) {}

  auto at(std::size_t row, std::size_t end) const {
    const Cell cell{rows.chunk, static_cast<std::uint32_t>(row), rows.components[term]};
    const bool has = cell.component != kAbsent && (!layout_of<T>().enableable || is_enabled(cell));
    if constexpr (layout_of<T>().soa) {
      return Maybe{
          {*rows.context->store, has ? Entities(rows.entities, rows.first, end)[row] : Entity(), rows.context->now}};
    } else {
      return Given<T*>{has ? &Argument<T&>(rows, term).at(row, end).get() : nullptr};
    }
  }

  const Rows& rows;
  std::size_t term;
};

template <Component T>
struct Argument<const std::span<T>&> {
  static_assert(is_stored_as<T>(Storage::PerEntity) && !kIsTag<T>, "this component has no value per row");
  static_assert(check_writable<T>());
  static constexpr std::array kTerms = {term_for<T>(Need::Enabled)};
  static constexpr unsigned kExtent = kRun | (layout_of<T>().soa ? kGathered : kRun);

  Argument(const Rows& all, std::size_t index) : rows(all), term(index) {}

  auto at(std::size_t row, std::size_t end) const {
    if constexpr (layout_of<T>().soa) {
      return SoaRun<T>(rows.components[term] != kAbsent ? rows.chunk : nullptr, rows.components[term], row, end);
    } else {
      auto* values = reinterpret_cast<T*>(rows.columns[term]);
      return Given<std::span<T>>{values != nullptr ? std::span(values + row, end - row) : std::span<T>()};
    }
  }

  const Rows& rows;
  std::size_t term;
};

template <Component T>
struct Argument<const std::optional<std::span<T>>&> : Argument<const std::span<T>&> {
  static_assert(!layout_of<T>().enableable, "some rows may have this disabled: take it as T*, for single entities");
  using Required = Argument<const std::span<T>&>;
  using Required::Required;
  static constexpr std::array kTerms = {term_for<T>(Need::Nothing)};

  struct Maybe {
    decltype(std::declval<Required>().at(0, 0)) run;
    std::optional<std::span<T>> get() { return run.get().empty() ? std::nullopt : std::optional(run.get()); }
  };

  Maybe at(std::size_t row, std::size_t end) const { return {Required::at(row, end)}; }
};

template <auto Member, bool Writes>
struct Argument<const FieldSpan<Member, Writes>&> {
  using Span = FieldSpan<Member, Writes>;
  using Owner = std::conditional_t<Writes, typename Span::Owner, const typename Span::Owner>;
  static constexpr std::array kTerms = {term_for<Owner>(Argument<const std::span<Owner>&>::kTerms[0].need,
                                                        layout_of<Owner>().soa ? Fetch::Field : Fetch::Values)};
  static constexpr unsigned kExtent = kRun;

  Argument(const Rows& rows, std::size_t term) {
    static constexpr Owner kProbe{};
    const auto offset =
        reinterpret_cast<const std::byte*>(&(kProbe.*Member)) - reinterpret_cast<const std::byte*>(&kProbe);
    if constexpr (layout_of<Owner>().soa) {
      std::size_t part = 0;
      while (kParts<Owner>[part].offset != offset) ++part;
      first = Writes ? part_to_write(*rows.chunk, rows.components[term], part)
                     : const_cast<std::byte*>(part_to_read(*rows.chunk, rows.components[term], part));
    } else {
      first = rows.columns[term] + offset;
    }
  }

  Given<Span> at(std::size_t row, std::size_t end) const { return {{first + row * Span::kStride, end - row}}; }

  std::byte* first;
};

template <Component T>
struct Argument<const Buffer<T>&> {
  static_assert(is_stored_as<T>(Storage::Buffer), "this component is not declared (buffer)");
  static constexpr std::array kTerms = {term_for<T>(Need::Enabled)};
  static constexpr unsigned kExtent = kEntity;

  Argument(const Rows& rows, std::size_t term)
      : headers(reinterpret_cast<BufferHeader*>(rows.columns[term])), pool(&pool_of(*rows.context->store)) {}
  Given<Buffer<T>> at(std::size_t row, std::size_t /*end*/) const { return {{headers + row, pool}}; }

  BufferHeader* headers;
  Pool* pool;
};

template <Component T>
struct Argument<const Enabled<T>&> {
  static_assert(layout_of<T>().enableable, "this component is not declared (enableable)");
  static constexpr std::array kTerms = {term_for<T>(Need::Present, Fetch::Bits)};
  static constexpr unsigned kExtent = kEntity;

  Argument(const Rows& rows, std::size_t term) : words(reinterpret_cast<std::uint64_t*>(rows.columns[term])) {}
  Given<Enabled<T>> at(std::size_t row, std::size_t /*end*/) const { return {{words, row}}; }

  std::uint64_t* words;
};

template <Component T>
struct Argument<const Singleton<T>&> {
  static constexpr std::array kTerms = {term_for<T>(Need::Single, Fetch::Nothing)};
  static constexpr unsigned kExtent = kAnything;

  Argument(const Rows& rows, std::size_t term)
      : entity(rows.context->singletons[term]), value(lookup_in<T>(*rows.context)[entity]) {
    if (!value) stand_in.emplace();
  }
  Given<Singleton<T>> at(std::size_t /*row*/, std::size_t /*end*/) const {
    return {{value ? *value : *stand_in, entity}};
  }

  Entity entity;
  Pointer<T> value;
  mutable std::optional<std::remove_const_t<T>> stand_in;  // its chunk has been found damaged during this run
};

// An argument that names no component, and that `Make` makes of the rows and a row's number.
template <class T, unsigned Stands, auto Make>
struct Made {
  static constexpr std::array<Term, 0> kTerms = {};
  static constexpr unsigned kExtent = Stands;

  Made(const Rows& all, std::size_t /*term*/) : rows(all) {}
  Given<T> at(std::size_t row, std::size_t end) const { return {Make(rows, row, end)}; }

  const Rows& rows;
};

inline Entities entities_at(const Rows& rows, std::size_t row, std::size_t end) {
  const Entity first = Entities(nullptr, rows.first, end)[row];
  return {rows.entities != nullptr ? rows.entities + row : nullptr, first, end - row};
}
inline Entity entity_at(const Rows& rows, std::size_t row, std::size_t end) {
  return Entities(rows.entities, rows.first, end)[row];
}
inline Indices indices_at(const Rows& /*rows*/, std::size_t row, std::size_t end) {
  return {row, end};
}
inline Lane lane_at(const Rows& rows, std::size_t /*row*/, std::size_t /*end*/) {
  return rows.context->lane;
}
inline Commands& commands_at(const Rows& rows, std::size_t /*row*/, std::size_t /*end*/) {
  return *rows.context->commands;
}
inline Arena& arena_at(const Rows& rows, std::size_t /*row*/, std::size_t /*end*/) {
  return *rows.context->arena;
}
template <class T>
T from_store(const Rows& rows, std::size_t /*row*/, std::size_t /*end*/) {
  return T(*rows.context->store);
}

template <>
struct Argument<const Entity&> : Made<Entity, kEntity, entity_at> {
  using Made::Made;
};
template <>
struct Argument<const Entities&> : Made<Entities, kRun, entities_at> {
  using Made::Made;
};
template <>
struct Argument<const Indices&> : Made<Indices, kIndices, indices_at> {
  using Made::Made;
};
template <>
struct Argument<const Lane&> : Made<Lane, kLane, lane_at> {
  using Made::Made;
};
template <>
struct Argument<Commands&> : Made<Commands&, kRecords, commands_at> {
  using Made::Made;
};
template <>
struct Argument<Arena&> : Made<Arena&, kAnything, arena_at> {
  using Made::Made;
};
template <>
struct Argument<const Links&> : Made<Links, kAnything, from_store<Links>> {
  using Made::Made;
};
template <>
struct Argument<const Assets&> : Made<Assets, kAnything, from_store<Assets>> {
  using Made::Made;
};

template <class T>
struct Argument<const Events<T>&> {
  static constexpr std::array<Term, 0> kTerms = {};
  static constexpr std::array kEvents = {&kTypeTag<T>};
  static constexpr unsigned kExtent = kEmits;

  Argument(const Rows& rows, std::size_t /*term*/) {
    const LaneContext& context = *rows.context;
    if (context.audience != nullptr && hears(*context.audience, kTypeTag<T>)) log = &events_of(*context.commands);
  }
  Given<Events<T>> at(std::size_t /*row*/, std::size_t /*end*/) const { return {Events<T>(log)}; }
  void silence() { log = nullptr; }

  EventLog* log = nullptr;
};

// These two are copied, so that a loop need not read them again after each store.
template <>
struct Argument<const Time&> {
  static constexpr std::array<Term, 0> kTerms = {};
  static constexpr unsigned kExtent = kAnything;

  Argument(const Rows& rows, std::size_t /*term*/) : time(rows.context->time) {}
  Given<Time> at(std::size_t /*row*/, std::size_t /*end*/) const { return {time}; }

  Time time;
};

template <Component T>
struct Argument<const Lookup<T>&> {
  static constexpr std::array kTerms = {term_for<T>(Need::Elsewhere, Fetch::Nothing)};
  static constexpr unsigned kExtent = kAnything;

  Argument(const Rows& rows, std::size_t /*term*/) : lookup(lookup_in<T>(*rows.context)) {}
  Given<Lookup<T>> at(std::size_t /*row*/, std::size_t /*end*/) const { return {lookup}; }

  Lookup<T> lookup;
};

}  // namespace kiln::detail
