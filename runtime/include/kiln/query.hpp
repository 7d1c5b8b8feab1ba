// Which entities a function runs on. Its parameters say what it needs, and `const` says what it only reads:
//
//   once for each entity      once for each run of rows      in both
//   T&, const T&, T           std::span<T>, <const T>        const T& for a shared component or a tag
//   Buffer<T>, <const T>                                     Time
//   Entity                    Entities
//
// An entity matches if it has all those components, enabled, and passes the Query's conditions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kiln/field_types.hpp"
#include "kiln/layout.hpp"

namespace kiln {

struct Time {
  float delta = 0;          // this frame's length in seconds
  double elapsed = 0;       // the sum of all earlier frames
  std::uint64_t frame = 0;  // from zero
};

// One entity's elements of a (buffer) component.
template <class T>
class Buffer : public std::span<T> {
 public:
  using std::span<T>::span;
};

// The entities of a run of rows.
class Entities {
 public:
  Entities(Entity first, std::size_t count) : first_(first), count_(count) {}

  std::size_t size() const { return count_; }
  Entity operator[](std::size_t row) const {
    return {first_.index + static_cast<std::uint32_t>(row), first_.generation};
  }

 private:
  Entity first_;
  std::size_t count_;
};

namespace detail {

enum class Access : std::uint8_t { None, Read, Write, With, Without, Changed, Optional };

struct Term {
  const ComponentLayout* layout = nullptr;  // null for Access::None
  Access access = Access::None;
};

class QueryRunner;

}  // namespace detail

// Conditions beyond a function's parameters. Keep a Query to have its matches cached, and for changed() to have a last
// run to compare with. A copy starts afresh.
class Query {
 public:
  Query();
  Query(const Query& other);
  Query& operator=(const Query& other);
  ~Query();

  template <Component... T>
  Query& with() {
    return add<T...>(detail::Access::With);
  }

  // A disabled component counts as absent.
  template <Component... T>
  Query& without() {
    return add<T...>(detail::Access::Without);
  }

  // Only chunks that were loaded, or in which any of these was open to writing, since this query last ran.
  template <Component... T>
  Query& changed() {
    return add<T...>(detail::Access::Changed);
  }

  // Also entities with the Disabled tag, which a query otherwise skips unless it names that tag.
  Query& include_disabled();

 private:
  friend class World;

  template <class... T>
  Query& add(detail::Access access) {
    (terms_.push_back({&layout_of<T>(), access}), ...);
    return *this;
  }

  std::vector<detail::Term> terms_;
  std::unique_ptr<detail::QueryRunner> runner_;
};

}  // namespace kiln
