// Completes what --shard and --farm ask for.
#pragma once

#include "cache_choice.hpp"
#include "kiln/baker/bake.hpp"

namespace kiln::cli {

// Once the caches are chosen. Throws Failure if the other machines could not share those.
void settle_division(const CacheChoice& typed, baker::BakeOptions& options);

}  // namespace kiln::cli
