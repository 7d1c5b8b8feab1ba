// Gathers like changes, so that one edit that reaches 300 entities takes one line.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diff/differences.hpp"

namespace kiln::cli {

// Changes of one kind to one field of several subjects.
struct ChangeGroup {
  std::vector<const Change*> members;  // at least one
  bool same_values = true;

  const Change& first() const { return *members.front(); }
};

// By first appearance of the field. Each field has a few groups at most, the largest first.
std::vector<ChangeGroup> group_changes(std::span<const Change> changes);

// "a, b, c and 297 more"
std::string some_ids_of(const ChangeGroup& group, const std::function<std::string(std::string_view)>& show);

}  // namespace kiln::cli
