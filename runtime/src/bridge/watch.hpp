// Finds which entities have gained, changed or lost a component, by comparing with a copy of each chunk's rows. It
// opens only the chunks that were touched, so systems do no work for it.
#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "bridge/copied_rows.hpp"
#include "kiln/detail/handlers.hpp"
#include "query/selection.hpp"

namespace kiln::detail {

class Watch {
 public:
  // Changes count from now. For Added, the first look() begins with all that is in the store now.
  Watch(Store& store, EventKind kind, const ComponentLayout& component, Conditions conditions);

  // The events since the last call, in the order of their entities' handles. They last until the next.
  std::span<const EventBytes> look();

 private:
  struct Known {
    explicit Known(const ComponentLayout& layout) : rows(layout) {}

    CopiedRows rows;
    Version seen = 0;
  };

  void compare_chunks();
  bool is_touched(const Chunk& chunk, const std::uint16_t* components, std::size_t terms) const;
  void note_differences(const CopiedRows& before, const CopiedRows& now);
  void pair_differences();

  Store& store_;
  EventKind kind_;
  Term term_;
  Conditions conditions_;
  Version since_ = 0;
  std::unordered_map<const Chunk*, Known> known_;
  CopiedRows scratch_;

  // The rows that differ, as they were and as they are. An entity is in both if it has changed or only moved.
  CopiedRows old_rows_;
  CopiedRows new_rows_;
  CopiedRows first_rows_;
  bool is_first_look_ = true;
  std::vector<std::uint32_t> old_order_;  // their rows, by entity
  std::vector<std::uint32_t> new_order_;
  std::vector<EventBytes> events_;
};

}  // namespace kiln::detail
