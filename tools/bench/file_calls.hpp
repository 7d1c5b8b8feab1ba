// Counts each thread's calls on files, but for reads, which the kernel counts. The linker sends the runtime's calls
// through here. Opening a file shows as its fstat() and close().
#pragma once

#include <cstdint>

namespace kiln::bench {

std::uint64_t file_calls_of_this_thread();

}  // namespace kiln::bench
