// The rules by which figures become advice. docs/worksheet.md lists their thresholds.
#pragma once

#include <vector>

#include "kiln/worksheet.hpp"
#include "worksheet/census.hpp"
#include "worksheet/ledger.hpp"

namespace kiln::detail {

// Fewer say too little about what is never written, or seldom.
inline constexpr std::uint64_t kLeastFramesForAdvice = 10;

// All that is known of one component.
struct Findings {
  const Worksheet& worksheet;
  const Worksheet::Component& component;
  const Population& population;
  const Account& account;
};

void add_advice(const Findings& findings, std::vector<Worksheet::Advice>& advice);

}  // namespace kiln::detail
