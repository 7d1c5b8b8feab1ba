// Which ids a scene has, and in which layer, from a summary of each layer: the index of its ids.
#pragma once

#include <cstdint>
#include <span>

#include "kiln/function_ref.hpp"
#include "resolve/layer.hpp"
#include "resolve/locator.hpp"

namespace kiln::baker {

// Reports each id that is used twice, and any two that have one hash. `layer_at` is called only for those.
IdIndex link(std::span<const IdIndex* const> summaries, FunctionRef<const Layer&(std::uint32_t)> layer_at,
             Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
