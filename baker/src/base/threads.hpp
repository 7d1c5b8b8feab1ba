// The threads that a command works on.
#pragma once

#include <cstdint>
#include <new>
#include <string>
#include <utility>

#include "kiln/function_ref.hpp"

namespace kiln::baker {

// What `ulimit -v` or `ulimit -d` allows the process, in bytes; UINT64_MAX without either.
std::uint64_t memory_cap();

// Calls `work` in an arena of `jobs` threads, or of one for each core if that is zero. `waiting` more may run in other
// arenas. Under a memory cap there are no more threads than fit it. Floats round as usual, whatever the caller has set.
void run_on_threads(unsigned jobs, int waiting, FunctionRef<void()> work);

// How many threads another arena may have, up to `wanted`. With more, TBB would print a warning.
int threads_to_spare(int wanted);

// Says where memory ran out.
struct OutOfMemory : std::bad_alloc {
  explicit OutOfMemory(std::string where) : place(std::move(where)) {}
  std::string place;
};

std::string out_of_memory_message(const std::bad_alloc& failure);

}  // namespace kiln::baker
