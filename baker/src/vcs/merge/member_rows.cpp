#include "vcs/merge/member_rows.hpp"

#include <algorithm>

#include "vcs/matching.hpp"

namespace kiln::baker::vcs {
namespace {

class MemberAligner {
 public:
  MemberAligner(const std::array<Container, 3>& versions, Role role) : versions_(versions), role_(role) {
    for (const Side side : {kOurs, kTheirs, kBase}) keys_[side] = keys_of(versions[side].items);
    for (const Item& item : versions[kBase].items) rows_.push_back({nullptr, nullptr, &item});
    for (const Side side : kSides) order_[side] = match_keys(keys_[kBase], keys_[side], role);
    for (const Side side : kSides) has_reordered_[side] = !keeps_base_order(order_[side]);
    match_additions();
  }

  std::vector<Row> run() const {
    const Side leader = choose_leader();
    const Side follower = other(leader);
    std::vector<std::uint32_t> position_in_follower(rows_.size());
    for (std::uint32_t position = 0; position < order_[follower].size(); ++position)
      position_in_follower[order_[follower][position]] = position;

    std::vector<Row> ordered;
    ordered.reserve(rows_.size());
    std::array<std::size_t, 2> next = {0, 0};
    while (true) {
      add_unshared(next, ordered);
      if (next[leader] == order_[leader].size()) break;
      const std::uint32_t shared = order_[leader][next[leader]++];
      ordered.push_back(rows_[shared]);
      next[follower] = position_in_follower[shared] + 1;
    }
    const auto was_sorted = [&](Side side) { return has_reordered_[side] && is_in_canonical_order(side); };
    if (std::ranges::any_of(kSides, was_sorted))
      std::ranges::stable_sort(ordered, [&](const Row& a, const Row& b) { return comes_before(key_of(a), key_of(b)); });
    for (const Row& row : rows_) {
      if (row[kOurs] == nullptr && row[kTheirs] == nullptr) ordered.push_back(row);
    }
    return ordered;
  }

 private:
  static bool keeps_base_order(const Matches& matches) {
    std::uint32_t previous = 0;
    return std::ranges::all_of(
        matches, [&](std::uint32_t old) { return old == kUnmatched || std::exchange(previous, old) <= old; });
  }

  void match_additions() {
    std::array<std::vector<std::string_view>, 2> keys;
    std::array<std::vector<std::uint32_t*>, 2> rows;
    for (const Side side : kSides) {
      for (std::size_t position = 0; position < order_[side].size(); ++position) {
        if (order_[side][position] != kUnmatched) continue;
        keys[side].push_back(keys_[side][position]);
        rows[side].push_back(&order_[side][position]);
      }
    }
    const Matches matches = match_keys(keys[kOurs], keys[kTheirs], role_);
    const auto new_row = [&] {
      rows_.emplace_back();
      return static_cast<std::uint32_t>(rows_.size() - 1);
    };
    for (std::uint32_t* row : rows[kOurs]) *row = new_row();
    for (std::size_t index = 0; index < matches.size(); ++index)
      *rows[kTheirs][index] = matches[index] != kUnmatched ? *rows[kOurs][matches[index]] : new_row();
    for (const Side side : kSides) {
      for (std::size_t position = 0; position < order_[side].size(); ++position)
        rows_[order_[side][position]][side] = &versions_[side].items[position];
    }
  }

  Side choose_leader() const {
    if (has_reordered_[kOurs] != has_reordered_[kTheirs]) return has_reordered_[kOurs] ? kOurs : kTheirs;
    return keys_[kOurs] <= keys_[kTheirs] ? kOurs : kTheirs;
  }

  // Takes from each side's position up to its next member that both sides have.
  void add_unshared(std::array<std::size_t, 2>& next, std::vector<Row>& ordered) const {
    const auto has_more = [&](Side side) {
      return next[side] < order_[side].size() && rows_[order_[side][next[side]]][other(side)] == nullptr;
    };
    while (has_more(kOurs) || has_more(kTheirs)) {
      Side side = has_more(kOurs) ? kOurs : kTheirs;
      if (has_more(kOurs) && has_more(kTheirs)) {
        const std::string_view ours = keys_[kOurs][next[kOurs]];
        const std::string_view theirs = keys_[kTheirs][next[kTheirs]];
        if (comes_before(theirs, ours) || (!comes_before(ours, theirs) && theirs < ours)) side = kTheirs;
      }
      ordered.push_back(rows_[order_[side][next[side]++]]);
    }
  }

  static std::string_view key_of(const Row& row) {
    if (row[kOurs] == nullptr || row[kTheirs] == nullptr) return row[row[kOurs] != nullptr ? 0 : 1]->key.text();
    return std::min(row[kOurs]->key.text(), row[kTheirs]->key.text());
  }

  bool comes_before(std::string_view a, std::string_view b) const { return key_comes_before(role_, a, b); }

  bool is_in_canonical_order(Side side) const {
    return std::ranges::is_sorted(keys_[side], [&](auto a, auto b) { return comes_before(a, b); });
  }

  const std::array<Container, 3>& versions_;
  Role role_;
  std::array<std::vector<std::string_view>, 3> keys_;
  std::vector<Row> rows_;         // the base's first
  std::array<Matches, 2> order_;  // each side's items, as rows
  std::array<bool, 2> has_reordered_{};
};

}  // namespace

std::vector<Row> rows_of_members(const std::array<Container, 3>& versions, Role role) {
  return MemberAligner(versions, role).run();
}

}  // namespace kiln::baker::vcs
