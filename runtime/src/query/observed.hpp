// Tells an observer what a function asks for, and what it is given.
#pragma once

#include <span>

#include "ecs/observer.hpp"
#include "kiln/detail/arguments.hpp"

namespace kiln::detail {

void note_terms(Observer& observer, std::span<const Term> terms);

// A row counts once for each component, however many parameters name that.
void note_rows(Observer& observer, std::span<const Term> parameters, const Rows& rows);

}  // namespace kiln::detail
