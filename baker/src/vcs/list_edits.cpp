#include "vcs/list_edits.hpp"

#include <algorithm>
#include <unordered_map>

#include "vcs/meaning.hpp"

namespace kiln::baker::vcs {
namespace {

class ListEditFinder {
 public:
  ListEditFinder(std::span<const Item> before, std::span<const Item> after)
      : before_(before),
        after_(after),
        old_hashes_(hashes_of(before)),
        new_hashes_(hashes_of(after)),
        gaps_(find_splices(old_hashes_, new_hashes_)),
        is_traced_(before.size()) {
    result_.moved_from.assign(after.size(), kUnmatched);
  }

  ListEdits run() && {
    trace_equal_elements();
    trace_by_fields();
    for (const Splice& gap : gaps_) divide(gap);
    return std::move(result_);
  }

 private:
  // The element that has a field with some value, if only one has.
  struct Owners {
    std::uint32_t old = kUnmatched;
    std::uint32_t count_before = 0;
    std::uint32_t count_after = 0;
  };

  void trace(std::uint32_t old, std::uint32_t now) {
    result_.moved_from[now] = old;
    is_traced_[old] = true;
  }

  void trace_equal_elements() {
    std::unordered_multimap<std::uint64_t, std::uint32_t> removed;
    for (const Splice& gap : gaps_) {
      for (std::uint32_t old = gap.begin; old < gap.end; ++old) removed.emplace(old_hashes_[old], old);
    }
    for (const Splice& gap : gaps_) {
      for (std::uint32_t now = gap.new_begin; now < gap.new_end; ++now) {
        if (const auto found = removed.extract(new_hashes_[now])) trace(found.mapped(), now);
      }
    }
  }

  void trace_by_fields() {
    std::unordered_map<std::uint64_t, Owners> owners;
    std::vector<bool> is_free(before_.size());
    for (const Splice& gap : gaps_) {
      for (std::uint32_t old = gap.begin; old < gap.end; ++old) is_free[old] = !is_traced_[old];
      for (const Item& element : after_.subspan(gap.new_begin, gap.new_size())) {
        for (const JsonMember field : element.value.members()) ++owners[hash_of_member(field)].count_after;
      }
    }
    for (std::uint32_t old = 0; old < before_.size() && !owners.empty(); ++old) {
      for (const JsonMember field : before_[old].value.members()) {
        const auto found = owners.find(hash_of_member(field));
        if (found != owners.end()) found->second = {old, found->second.count_before + 1, found->second.count_after};
      }
    }

    std::vector<std::uint32_t> votes;
    for (const Splice& gap : gaps_) {
      for (std::uint32_t now = gap.new_begin; now < gap.new_end; ++now) {
        votes.clear();
        for (const JsonMember field : after_[now].value.members()) {
          const Owners& owner = owners[hash_of_member(field)];
          if (owner.count_before == 1 && owner.count_after == 1 && is_free[owner.old]) votes.push_back(owner.old);
        }
        if (votes.empty() || result_.moved_from[now] != kUnmatched) continue;
        std::ranges::sort(votes);
        const std::uint32_t old = votes[votes.size() / 2];
        if (2 * std::ranges::count(votes, old) <= std::ssize(votes)) continue;
        trace(old, now);
        is_free[old] = false;
      }
    }
  }

  // An element that is traced to the same gap, and in order, has not moved.
  void divide(const Splice& gap) {
    Splice rest = gap;
    for (std::uint32_t now = gap.new_begin; now < gap.new_end; ++now) {
      const std::uint32_t old = result_.moved_from[now];
      if (old < rest.begin || old >= rest.end) continue;
      add_untraced({rest.begin, old, rest.new_begin, now});
      result_.edits.push_back({{old, old + 1, now, now + 1}});
      result_.moved_from[now] = kUnmatched;
      rest = {old + 1, gap.end, now + 1, gap.new_end};
    }
    add_untraced(rest);
  }

  void add_untraced(const Splice& part) {
    const auto gone = std::count(is_traced_.begin() + part.begin, is_traced_.begin() + part.end, false);
    const auto fresh =
        std::ranges::count(std::span(result_.moved_from).subspan(part.new_begin, part.new_size()), kUnmatched);
    if (gone == 0 || fresh == 0) {
      for (std::uint32_t old = part.begin; old < part.end; ++old)
        result_.edits.push_back({{old, old + 1, part.new_begin, part.new_begin}});
      if (part.new_size() != 0) result_.edits.push_back({{part.end, part.end, part.new_begin, part.new_end}});
    } else if (gone == fresh && gone == part.size() && gone == part.new_size()) {
      for (std::uint32_t old = part.begin, now = part.new_begin; old < part.end; ++old, ++now)
        result_.edits.push_back({{old, old + 1, now, now + 1}, gone > 1});
    } else {
      result_.edits.push_back({part});
    }
  }

  std::span<const Item> before_;
  std::span<const Item> after_;
  std::vector<std::uint64_t> old_hashes_;
  std::vector<std::uint64_t> new_hashes_;
  std::vector<Splice> gaps_;
  std::vector<bool> is_traced_;
  ListEdits result_;
};

}  // namespace

ListEdits find_list_edits(std::span<const Item> before, std::span<const Item> after) {
  return ListEditFinder(before, after).run();
}

}  // namespace kiln::baker::vcs
