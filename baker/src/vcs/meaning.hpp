// Compares values by what they say: blind to layout, comments, the order of keys and the spelling of numbers.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "vcs/roles.hpp"
#include "vcs/syntax.hpp"

namespace kiln::baker::vcs {

bool same_meaning(JsonValue a, JsonValue b, Role role);

// Null is an absent item.
bool same_meaning(const Item* a, const Item* b, Role role);

// Equal for elements that mean the same, and nearly always different for others.
std::vector<std::uint64_t> hashes_of(std::span<const Item> elements);
std::uint64_t hash_of_member(JsonMember member);

// Whether a list is one value, as a vector is, rather than a list of values.
bool is_single_value(JsonValue list, Role role);

// As it is written, but on one line and without comments.
std::string one_line(JsonValue value);

}  // namespace kiln::baker::vcs
