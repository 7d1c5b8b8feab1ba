// Which entities a function runs on, beyond what its parameters say: see kiln/parameters.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kiln/detail/storage.hpp"
#include "kiln/instances.hpp"

namespace kiln {

namespace detail {

// What a term asks of an entity.
enum class Need : std::uint8_t {
  Enabled,   // it has the component, and that is not disabled
  Disabled,  // it has it, disabled
  Present,   // it has it, either way
  Absent,    // it does not have it, or that is disabled
  AnyOf,     // one of the terms of this group holds as Enabled
  Nothing,
  Elsewhere,  // nothing: the component is looked up in any entity
  Single,     // nothing: the component is a singleton
};

enum class Access : std::uint8_t { Neither, Read, Write };

// Which column is fetched for a term that reads or writes. The function fetches those of (soa) fields itself.
enum class Fetch : std::uint8_t { Nothing, Values, Bits, Field };

struct Term {
  const ComponentLayout* layout = nullptr;
  Need need = Need::Enabled;
  Access access = Access::Neither;
  Fetch fetch = Fetch::Nothing;
  bool changed = false;
  std::uint8_t group = 0;
};

// Parameters and conditions together.
inline constexpr std::size_t kMaxTerms = 48;

struct SharedFilter {
  const ComponentLayout* layout = nullptr;
  std::vector<std::byte> value;
};

struct Conditions {
  std::vector<Term> terms;
  std::vector<SharedFilter> shared;
  std::optional<std::string> section;
  std::optional<Instance> instance;
};

class QueryRun;

}  // namespace detail

// Keep a Query to have its matches cached, and for changed() to have a last run to compare with. A copy starts afresh,
// and so does one that is moved. One Query is for one thread at a time.
class Query {
 public:
  Query();
  Query(const Query& other);
  Query& operator=(const Query& other);
  ~Query();

  // In these three, a disabled component counts as absent.
  template <Component... T>
  Query& with() {
    return add<T...>({.need = detail::Need::Enabled});
  }

  template <Component... T>
  Query& with_any() {
    return add<T...>({.need = detail::Need::AnyOf, .group = static_cast<std::uint8_t>(conditions_.terms.size())});
  }

  template <Component... T>
  Query& without() {
    return add<T...>({.need = detail::Need::Absent});
  }

  // It has these, and they are disabled; or either way. This then goes for the function's parameters too.
  template <Component... T>
  Query& with_disabled() {
    static_assert((layout_of<T>().enableable && ...), "this component is not declared (enableable)");
    return add<T...>({.need = detail::Need::Disabled});
  }

  template <Component... T>
  Query& with_present() {
    return add<T...>({.need = detail::Need::Present});
  }

  // Only chunks that gained entities, or in which any of these was open to writing, since this query last ran.
  template <Component... T>
  Query& changed() {
    return add<T...>({.access = detail::Access::Read, .changed = true});
  }

  // Only entities whose shared component has this value. Calling it again changes the value.
  template <Component T>
  Query& where(const T& value) {
    static_assert(detail::is_stored_as<T>(Storage::Shared), "this component is not declared (shared)");
    return where(detail::to_value(value));
  }

  // Only entities that were loaded with a section of this name, or with this instance. Calling again changes which.
  Query& in_section(std::string name);
  Query& in(Instance instance);

  // Also entities with the Disabled tag, which a query otherwise skips unless it names that tag.
  Query& include_disabled();

 private:
  friend class detail::QueryRun;

  Query& where(const ComponentValue& value);

  template <class... T>
  Query& add(detail::Term term) {
    ((term.layout = &layout_of<T>(), conditions_.terms.push_back(term)), ...);
    return *this;
  }

  detail::Conditions conditions_;
  std::unique_ptr<detail::QueryRun> run_;
};

}  // namespace kiln
