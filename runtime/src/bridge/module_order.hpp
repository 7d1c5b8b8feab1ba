#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "kiln/bridge.hpp"

namespace kiln::detail {

// Each comes after those that it needs, and otherwise as given.
Result<std::vector<const Module*>> order_modules(std::span<const Module> modules,
                                                 const std::set<std::string>& installed);

}  // namespace kiln::detail
