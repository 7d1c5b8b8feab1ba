// The typed layer over type-erased storage: turns a function's parameters into terms, and runs it on rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "kiln/detail/arguments.hpp"
#include "kiln/detail/aspect_members.hpp"

namespace kiln::detail {

// What the type-erased layer knows of a function.
struct Signature {
  std::span<const Term> terms;
  unsigned extent = kAnything;
  std::span<const TypeTag* const> events;
};

template <class T, std::size_t... Size>
constexpr auto joined(const std::array<T, Size>&... lists) {
  std::array<T, (0 + ... + Size)> all{};
  [[maybe_unused]] auto next = all.begin();
  ((next = std::copy(lists.begin(), lists.end(), next)), ...);
  return all;
}

template <class T>
concept Emitting = (T::kExtent & kEmits) != 0;

template <class T>
inline constexpr std::array<const TypeTag*, 0> kEventsOf = {};
template <Emitting T>
inline constexpr auto kEventsOf<T> = T::kEvents;

template <class T>
[[gnu::always_inline]] inline void silence(T& argument) {
  if constexpr (Emitting<T>) argument.silence();
}

// Unlike a std::tuple's, these elements need not be movable.
template <std::size_t Index, class T>
struct Element {
  [[gnu::always_inline]] ~Element() = default;

  T value;
};

template <class List, class = void>
struct ArgumentList;

template <class... Parameters>
struct ArgumentList<Arguments<Parameters...>>
    : ArgumentList<Arguments<Parameters...>, std::index_sequence_for<Parameters...>> {
  using ArgumentList<Arguments<Parameters...>, std::index_sequence_for<Parameters...>>::ArgumentList;
};

template <class... Parameters, std::size_t... Index>
struct ArgumentList<Arguments<Parameters...>, std::index_sequence<Index...>> : Element<Index, Argument<Parameters>>... {
  static constexpr unsigned kExtent = (kAnything | ... | Argument<Parameters>::kExtent);

  static constexpr auto kTerms = joined<Term>(Argument<Parameters>::kTerms...);
  static constexpr auto kEvents = joined<const TypeTag*>(kEventsOf<Argument<Parameters>>...);

  template <std::size_t Which>
  static constexpr std::size_t kFirstTerm = (0 + ... + (Index < Which ? Argument<Parameters>::kTerms.size() : 0));

  [[gnu::always_inline]] ArgumentList([[maybe_unused]] const Rows& rows, [[maybe_unused]] std::size_t term)
      : Element<Index, Argument<Parameters>>{{rows, term + kFirstTerm<Index>}}... {}

  template <class Function>
  [[gnu::always_inline]] void call(Function& function, [[maybe_unused]] std::size_t row,
                                   [[maybe_unused]] std::size_t end) const {
    function(Element<Index, Argument<Parameters>>::value.at(row, end).get()...);
  }

  [[gnu::always_inline]] void silence() { (detail::silence(Element<Index, Argument<Parameters>>::value), ...); }

  template <class Parameter>
  using Held = decltype(std::declval<const Argument<Parameter>&>().at(0, 0));

  template <class Whole>
  struct Members : Element<Index, Held<Parameters>>... {
    [[gnu::always_inline]] Members(const ArgumentList& list, std::size_t row, std::size_t end)
        : Element<Index, Held<Parameters>>{
              static_cast<const Element<Index, Argument<Parameters>>&>(list).value.at(row, end)}... {}

    [[gnu::always_inline]] ~Members() = default;

    [[gnu::always_inline]] Whole get() { return {{}, Element<Index, Held<Parameters>>::value.get()...}; }
  };
};

template <class T>
concept AspectType = std::is_base_of_v<Aspect, T>;

template <AspectType T>
struct Argument<const T&> {
  using List = ArgumentList<decltype(members_of(std::declval<T&>()))>;
  static constexpr auto kTerms = List::kTerms;
  static constexpr auto kEvents = List::kEvents;
  static constexpr unsigned kExtent = List::kExtent;

  [[gnu::always_inline]] Argument(const Rows& rows, std::size_t term) : list(rows, term) {}
  [[gnu::always_inline]] auto at(std::size_t row, std::size_t end) const {
    return typename List::template Members<T>(list, row, end);
  }
  [[gnu::always_inline]] void silence() { list.silence(); }

  List list;
};

constexpr bool touches_fields(const Term& term) {
  return term.layout->soa && term.fetch != Fetch::Bits && term.need <= Need::Nothing;
}

constexpr bool is_gathered(const Term& term) {
  return touches_fields(term) && term.fetch != Fetch::Field;
}

// A copy of a value would miss, or undo, the changes made beside it.
constexpr bool writes_soa_twice(std::span<const Term> terms) {
  for (const Term& one : terms) {
    for (const Term& other : terms) {
      const bool is_same = &one != &other && one.layout->id == other.layout->id;
      const bool any_is_copy = is_gathered(one) || is_gathered(other);
      if (is_same && any_is_copy && one.access == Access::Write && touches_fields(one) && touches_fields(other))
        return true;
    }
  }
  return false;
}

template <class... Parameters>
struct Binding {
  using List = ArgumentList<Arguments<Parameters...>>;
  static constexpr unsigned kExtent = List::kExtent;
  static constexpr Signature kSignature = {List::kTerms, kExtent, List::kEvents};

  static_assert((kExtent & kEntity) == 0 || (kExtent & kRun) == 0,
                "a function takes single entities or spans of them, not both");
  static_assert((kExtent & kIndices) == 0 || (kExtent & (kChunk | kEntity | kRun)) == 0, "a job takes no entities");
  static_assert(!writes_soa_twice(List::kTerms), "name an (soa) component that is written only once");
  static_assert(List::kTerms.size() <= kMaxTerms);

  template <class Function>
  static constexpr bool kRunsAsConst = std::is_invocable_v<const Function&, Parameters...>;

  static constexpr bool kOnlyReads =
      (kExtent & (kRecords | kEmits)) == 0 &&
      std::none_of(List::kTerms.begin(), List::kTerms.end(), [](Term term) { return term.access == Access::Write; });

  template <class Function>
  static void call(Function& function, const Rows& rows) {
    if constexpr (Emitting<List>) {
      rows.context->audience != nullptr ? call_inlined<true>(function, rows) : call_inlined<false>(function, rows);
    } else if constexpr (std::any_of(List::kTerms.begin(), List::kTerms.end(), is_gathered)) {
      call_inlined<false>(function, rows);
    } else {
      call_on_rows<false>(function, rows);
    }
  }

  // Only with everything inlined can the optimiser see which fields of an (soa) component are left alone, and drop the
  // code for events that are not heard.
  template <bool IsHeard, class Function>
  [[gnu::flatten]] static void call_inlined(Function& function, const Rows& rows) {
    call_on_rows<IsHeard>(function, rows);
  }

  template <bool IsHeard, class Function>
  static void call_on_rows(Function& function, const Rows& rows) {
    List list(rows, 0);
    if constexpr (!IsHeard) silence(list);
    const std::size_t end = rows.end;
    if constexpr ((kExtent & kGathered) != 0) {
      for (std::size_t row = rows.begin; row < end; row += kGatheredRows)
        list.call(function, row, (std::min)(row + kGatheredRows, end));
    } else if constexpr ((kExtent & (kRun | kIndices)) != 0) {
      list.call(function, rows.begin, end);
    } else {
      for (std::size_t row = rows.begin; row < end; ++row) list.call(function, row, end);
    }
  }
};

template <class Return, class... Parameters>
Binding<Parameters...> binding_of(Return (*)(Parameters...));
template <class Return, class Class, class... Parameters>
Binding<Parameters...> binding_of(Return (Class::*)(Parameters...));
template <class Return, class Class, class... Parameters>
Binding<Parameters...> binding_of(Return (Class::*)(Parameters...) const);
template <class Function>
auto binding_of(Function) -> decltype(binding_of(&Function::operator()));

template <class Function>
using BindingOf = decltype(binding_of(std::declval<std::decay_t<Function>>()));

}  // namespace kiln::detail
