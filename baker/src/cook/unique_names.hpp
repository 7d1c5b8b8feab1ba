// Gives unique names to things whose own are missing, repeated or awkward. A made-up name must outlive a new export of
// the file, so it comes from what the thing is, and from its place in the file only if nothing else tells two apart.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::baker {

struct NameRequest {
  std::string_view name;    // as written
  std::string_view chosen;  // if not empty, the result: valid, and chosen by no other
};

// What tells a thing from its namesakes, most stable first. Every thing has as many of each.
struct NameHints {
  std::vector<std::string> words;     // may be empty texts
  std::vector<std::uint64_t> hashes;  // at least one
};

// A name that nothing else has is kept, with "_" for "/"; a repeated one is kept by none. Others become `Wheel#word`,
// `Wheel#3fa2c1` or, last, `Wheel#2`. `unnamed` stands in for an empty name. Hints are asked for only where needed.
std::vector<std::string> unique_names(std::span<const NameRequest> requests, std::string_view unnamed,
                                      const std::function<NameHints(std::size_t)>& hints_for);

}  // namespace kiln::baker
