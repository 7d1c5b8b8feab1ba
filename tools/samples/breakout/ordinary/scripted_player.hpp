// Plays as a person would: it looks at the court, and steers.
#pragma once

#include "breakout.hpp"
#include "messages.hpp"

namespace breakout {

Steering scripted_steering(const CourtView& court);

}  // namespace breakout
