// How much memory some work takes, as the kernel counts it.
#pragma once

#include "comparison.hpp"

namespace kiln::bench {

// In this process: all, and what no file backs.
double resident_bytes();
double private_bytes();

// Or the heap would reuse it, which would hide growth.
void release_freed_memory();

// The same work, with its `peak_bytes` for a cost. Where it has none, that is how far this process's resident set grew,
// set-up and checks included.
Side memory_of(const Side& side);

}  // namespace kiln::bench
