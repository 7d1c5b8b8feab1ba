#pragma once

#include <cstdint>

#include "ecs/store.hpp"
#include "kiln/worksheet.hpp"
#include "worksheet/ledger.hpp"

namespace kiln::detail {

// Joins what the store holds now with what was done to it in those frames, and adds the advice.
Worksheet draw_up_worksheet(Store& store, Ledger& ledger, std::uint64_t frames);

}  // namespace kiln::detail
