#include "vcs/merge/list_rows.hpp"

#include <algorithm>

#include "vcs/list_edits.hpp"
#include "vcs/meaning.hpp"

namespace kiln::baker::vcs {
namespace {

class ListAligner {
 public:
  explicit ListAligner(const std::array<Container, 3>& versions) : versions_(versions) {
    for (const Side side : kSides) edits_[side] = find_list_edits(versions[kBase].items, versions[side].items);
    find_contested_elements();
  }

  std::vector<ListRow> run() && {
    while (next_splice(kOurs) != nullptr || next_splice(kTheirs) != nullptr) {
      const Side first = earlier_side();
      add_in_step(next_splice(first)->begin - at_[kBase]);
      add_stretch(first);
    }
    add_in_step(versions_[kBase].items.size() - at_[kBase]);
    return std::move(rows_);
  }

 private:
  // Those that both sides touched, where one moved it or it is not sure which element it became.
  void find_contested_elements() {
    const std::size_t size = versions_[kBase].items.size();
    std::vector<std::uint8_t> times_touched(size);
    is_contested_.resize(size);
    for (const auto& [edits, moved_from] : edits_) {
      for (const ListEdit& edit : edits) {
        for (std::uint32_t old = edit.begin; old < edit.end; ++old) ++times_touched[old];
        if (edit.is_guess) is_contested_[edit.begin] = true;
      }
      for (const std::uint32_t old : moved_from) {
        if (old != kUnmatched) is_contested_[old] = true;
      }
    }
    for (std::size_t old = 0; old < size; ++old) is_contested_[old] = is_contested_[old] && times_touched[old] == 2;
  }

  const Splice* next_splice(Side side) const {
    return done_[side] < edits_[side].edits.size() ? &edits_[side].edits[done_[side]] : nullptr;
  }

  Side earlier_side() const {
    const Splice* ours = next_splice(kOurs);
    const Splice* theirs = next_splice(kTheirs);
    if (ours == nullptr || theirs == nullptr) return ours != nullptr ? kOurs : kTheirs;
    return std::pair(ours->begin, ours->end) <= std::pair(theirs->begin, theirs->end) ? kOurs : kTheirs;
  }

  // An insertion beside a stretch that grew or shrank has no sure place either.
  static bool collide(const Splice& a, const Splice& b) {
    if (a.begin < b.end && b.begin < a.end) return true;
    const auto adds = [](const Splice& splice) { return splice.new_size() > splice.size(); };
    return a.begin <= b.end && b.begin <= a.end && adds(a) && adds(b);
  }

  // The next splice, with all that collide with it or with each other.
  void add_stretch(Side first) {
    std::array<const Splice*, 2> latest = {nullptr, nullptr};
    std::array<std::ptrdiff_t, 2> growth = {0, 0};
    std::uint32_t end = 0;
    const auto take = [&](Side side) {
      const Splice& splice = *(latest[side] = next_splice(side));
      growth[side] += std::ptrdiff_t{splice.new_size()} - splice.size();
      end = std::max(end, splice.end);
      ++done_[side];
    };
    const auto collides = [&](Side side) {
      return next_splice(side) != nullptr && latest[other(side)] != nullptr &&
             collide(*next_splice(side), *latest[other(side)]);
    };
    for (take(first); collides(kOurs) || collides(kTheirs);) take(collides(kOurs) ? kOurs : kTheirs);

    const std::size_t size = end - at_[kBase];
    const std::array<std::size_t, 3> sizes = {size + growth[kOurs], size + growth[kTheirs], size};
    const auto stretch = [&](Side side) {
      return hashes_of(std::span(versions_[side].items).subspan(at_[side], sizes[side]));
    };
    if (size == 1 && sizes[kOurs] <= 1 && sizes[kTheirs] <= 1) {
      add_rows(1, {sizes[kOurs] == 1, sizes[kTheirs] == 1, true});
    } else if (latest[other(first)] == nullptr) {
      add_rows(size, {first != kOurs, first != kTheirs, true});
      add_rows(sizes[first], {first == kOurs, first == kTheirs, false});
    } else if (stretch(kOurs) == stretch(kTheirs)) {
      add_rows(size, {false, false, true});
      add_rows(sizes[kOurs], {true, true, false});
    } else {
      add_rows(size, {false, false, true});
      add_rows(sizes[kOurs], {true, false, false}, true);
      add_rows(sizes[kTheirs], {false, true, false}, true);
    }
  }

  void add_in_step(std::size_t count) { add_rows(count, {true, true, true}); }

  void add_rows(std::size_t count, std::array<bool, 3> is_in, bool is_contested = false) {
    for (; count != 0; --count) {
      ListRow& added = rows_.emplace_back(ListRow{.is_contested = is_contested});
      for (const Side side : {kOurs, kTheirs, kBase}) {
        if (!is_in[side]) continue;
        const std::size_t old = side == kBase ? at_[side] : edits_[side].moved_from[at_[side]];
        added.is_contested |= old != kUnmatched && is_contested_[old];
        added.row[side] = &versions_[side].items[at_[side]++];
      }
    }
  }

  const std::array<Container, 3>& versions_;
  std::array<ListEdits, 2> edits_;
  std::vector<bool> is_contested_;     // by position in the base
  std::array<std::size_t, 2> done_{};  // splices
  std::array<std::size_t, 3> at_{};    // elements
  std::vector<ListRow> rows_;
};

}  // namespace

std::optional<std::vector<ListRow>> rows_of_list(const std::array<Container, 3>& versions, Role role) {
  if (role != Role::Field) return ListAligner(versions).run();
  const auto& [ours, theirs, base] = versions;
  if (ours.items.size() != base.items.size() || theirs.items.size() != base.items.size()) return std::nullopt;
  std::vector<ListRow> rows;
  for (std::size_t index = 0; index < base.items.size(); ++index)
    rows.push_back({{&ours.items[index], &theirs.items[index], &base.items[index]}});
  return rows;
}

}  // namespace kiln::baker::vcs
