// Matches a name that somebody typed against those that exist.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kiln::baker {

// The position of the one candidate that differs from `typed` only in letter case or Unicode normal form.
std::optional<std::size_t> find_respelled(std::string_view typed, std::span<const std::string_view> candidates);

// The position of the candidate that the fewest slips of the keyboard would turn into `typed`, if any is near. Of
// equally near ones, the bytewise smallest. Takes time in proportion to the number of candidates.
std::optional<std::size_t> find_nearest(std::string_view typed, std::span<const std::string_view> candidates);

// `; did you mean "hp"?` for the nearest candidate, or nothing if none is near.
std::string suggestion(std::string_view typed, std::span<const std::string_view> candidates);

// A suggestion reads every candidate, so where there may be many errors only the first few get one.
class HintBudget {
 public:
  bool spend() { return spent_++ < 16; }

 private:
  std::size_t spent_ = 0;
};

// In double quotes, with control characters escaped and a very long text cut short: for messages.
std::string in_quotes(std::string_view text);

}  // namespace kiln::baker
