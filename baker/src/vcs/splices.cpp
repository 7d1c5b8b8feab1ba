#include "vcs/splices.hpp"

#include <algorithm>
#include <unordered_map>

#include "vcs/matching.hpp"

namespace kiln::baker::vcs {
namespace {

using Hashes = std::span<const std::uint64_t>;

constexpr std::size_t kLargestTable = 1 << 20;

class SpliceFinder {
 public:
  SpliceFinder(Hashes before, Hashes after) : before_(before), after_(after) {}

  std::vector<Splice> run() {
    compare({0, static_cast<std::uint32_t>(before_.size()), 0, static_cast<std::uint32_t>(after_.size())}, true);
    return std::move(gaps_);
  }

 private:
  void compare(Splice part, bool may_use_anchors) {
    while (part.size() != 0 && part.new_size() != 0 && before_[part.begin] == after_[part.new_begin]) {
      ++part.begin;
      ++part.new_begin;
    }
    while (part.size() != 0 && part.new_size() != 0 && before_[part.end - 1] == after_[part.new_end - 1]) {
      --part.end;
      --part.new_end;
    }
    if (std::size_t{part.size()} * part.new_size() <= kLargestTable) return compare_by_table(part);
    may_use_anchors ? compare_by_anchors(part) : add_gap(part);
  }

  void add_gap(const Splice& gap) {
    if (gap.size() != 0 || gap.new_size() != 0) gaps_.push_back(gap);
  }

  // The fewest insertions, deletions and replacements. A replacement costs less than the other two together, so that
  // among equal elements an edit is not taken for a shift.
  void compare_by_table(const Splice& part) {
    constexpr std::uint32_t kShift = 2;
    constexpr std::uint32_t kReplacement = 3;
    const std::size_t width = part.new_size() + 1;
    std::vector<std::uint32_t> costs((part.size() + 1) * width);
    const auto cost = [&](std::uint32_t old, std::uint32_t now) -> std::uint32_t& {
      return costs[(old - part.begin) * width + (now - part.new_begin)];
    };
    for (std::uint32_t old = part.end + 1; old-- > part.begin;) {
      for (std::uint32_t now = part.new_end + 1; now-- > part.new_begin;) {
        if (old == part.end || now == part.new_end) {
          cost(old, now) = kShift * (part.end - old + part.new_end - now);
        } else {
          cost(old, now) = std::min({cost(old + 1, now + 1) + (before_[old] == after_[now] ? 0 : kReplacement),
                                     cost(old + 1, now) + kShift, cost(old, now + 1) + kShift});
        }
      }
    }

    Splice gap{part.begin, part.begin, part.new_begin, part.new_begin};
    while (gap.end < part.end && gap.new_end < part.new_end) {
      const std::uint32_t old = gap.end;
      const std::uint32_t now = gap.new_end;
      if (before_[old] == after_[now]) {
        add_gap(gap);
        gap = {old + 1, old + 1, now + 1, now + 1};
      } else {
        const bool replaces = cost(old, now) == cost(old + 1, now + 1) + kReplacement;
        const bool deletes = cost(old, now) == cost(old + 1, now) + kShift;
        gap.end += replaces || deletes ? 1 : 0;
        gap.new_end += replaces || !deletes ? 1 : 0;
      }
    }
    add_gap({gap.begin, part.end, gap.new_begin, part.new_end});
  }

  // Divides it at the longest ordered run of elements that occur once in each version.
  void compare_by_anchors(const Splice& part) {
    struct Seen {
      std::uint32_t times_before = 0;
      std::uint32_t times_after = 0;
      std::uint32_t old = 0;
    };
    std::unordered_map<std::uint64_t, Seen> seen(part.size());
    for (std::uint32_t old = part.begin; old < part.end; ++old) {
      Seen& element = seen[before_[old]];
      element = {element.times_before + 1, 0, old};
    }
    for (std::uint32_t now = part.new_begin; now < part.new_end; ++now) ++seen[after_[now]].times_after;

    struct Anchor {
      std::uint32_t old;
      std::uint32_t now;
      std::uint32_t next;
    };
    std::vector<Anchor> anchors;
    std::vector<std::uint32_t> starts;  // by length, the run that starts latest
    for (std::uint32_t now = part.new_end; now-- > part.new_begin;) {
      const Seen& element = seen[after_[now]];
      if (element.times_before != 1 || element.times_after != 1) continue;
      const auto longer =
          std::ranges::partition_point(starts, [&](std::uint32_t start) { return anchors[start].old > element.old; });
      anchors.push_back({element.old, now, longer == starts.begin() ? kUnmatched : longer[-1]});
      (longer == starts.end() ? starts.emplace_back() : *longer) = static_cast<std::uint32_t>(anchors.size() - 1);
    }

    Splice rest = part;
    for (std::uint32_t at = starts.empty() ? kUnmatched : starts.back(); at != kUnmatched; at = anchors[at].next) {
      compare({rest.begin, anchors[at].old, rest.new_begin, anchors[at].now}, false);
      rest = {anchors[at].old + 1, part.end, anchors[at].now + 1, part.new_end};
    }
    compare(rest, false);
  }

  Hashes before_;
  Hashes after_;
  std::vector<Splice> gaps_;
};

}  // namespace

std::vector<Splice> find_splices(Hashes before, Hashes after) {
  return SpliceFinder(before, after).run();
}

}  // namespace kiln::baker::vcs
