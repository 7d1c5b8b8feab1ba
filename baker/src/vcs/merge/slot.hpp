// A merge in progress. It has two results: the one in which ours wins each conflict, and the one in which theirs does.
// They are built together, and the merge is clean if they are the same.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "vcs/roles.hpp"
#include "vcs/syntax.hpp"

namespace kiln::baker::vcs {

enum Side : std::uint8_t { kOurs, kTheirs, kBase };

inline constexpr std::array kSides = {kOurs, kTheirs};

constexpr Side other(Side side) {
  return side == kOurs ? kTheirs : kOurs;
}

constexpr std::string_view name_of(Side side) {
  return side == kOurs ? "ours" : "theirs";
}

// One item in its three versions; null where it is absent.
using Row = std::array<const Item*, 3>;

enum class Clash : std::uint8_t { None, TwoValues, DeletedAndEdited, AddedTwice, SameStretch };

struct Combined;

struct Slot {
  // Each result gets its own side's item.
  void split(Clash why);
  bool is_split() const { return takes[kOurs] != takes[kTheirs]; }

  bool is_in_result(Side winner) const;

  // Any version's.
  const Item& item() const { return *(row[kOurs] != nullptr ? row[kOurs] : row[row[kTheirs] != nullptr ? 1 : 2]); }

  Row row{};
  Role role = Role::File;
  std::array<Side, 2> takes = {kOurs, kOurs};  // by winner: whose item that result has, unless it is combined
  Clash clash = Clash::None;
  std::unique_ptr<Combined> combined;
  std::vector<std::string> causes;  // of a split that only other entities show the need for
};

// A container that is put together from both sides' items.
struct Combined {
  std::array<Container, 3> versions;
  std::vector<Slot> slots;
  bool is_left_out_if_empty = false;

  // Made when they are first needed.
  std::map<std::string_view, Slot*> by_key;
  std::map<const char*, Slot*> by_address;
};

inline void Slot::split(Clash why) {
  takes = kSides;
  clash = why;
  combined = nullptr;
}

inline bool Slot::is_in_result(Side winner) const {
  if (combined == nullptr) return row[takes[winner]] != nullptr;
  for (const Slot& inner : combined->slots) {
    if (inner.is_in_result(winner)) return true;
  }
  return !combined->is_left_out_if_empty;
}

}  // namespace kiln::baker::vcs
