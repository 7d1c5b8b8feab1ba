// Turns values of a baked layout into those of another layout of the same component, field by field, by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "kiln/layout.hpp"

namespace kiln::detail {

// A plain component has no fields to go by, so its bytes are kept if its size is.
inline bool is_same_plain(const ComponentLayout& from, const ComponentLayout& to) {
  return from.fields.empty() && to.fields.empty() && from.size == to.size;
}

class Conversion {
 public:
  // Both layouts must outlive it.
  Conversion(const ComponentLayout& from, const ComponentLayout& to);

  // Fields that `from` lacks get their defaults. Numbers saturate; enums go by name.
  void apply(const std::byte* from, std::byte* to, std::size_t count) const;

  // For the log.
  std::string describe() const;

  // Of one value that is no struct.
  struct Move {
    FieldSlot from;
    FieldSlot to;
  };
  const std::vector<Move>& moves() const { return moves_; }

 private:
  void match(FieldRange from, std::uint32_t from_base, FieldRange to, std::uint32_t to_base, bool report);

  const ComponentLayout& from_;
  const ComponentLayout& to_;
  std::vector<Move> moves_;
  std::string defaulted_;  // names, for describe()
};

}  // namespace kiln::detail
