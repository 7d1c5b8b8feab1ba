#include "file_calls.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace {

thread_local std::uint64_t file_calls = 0;

}  // namespace

// The names are the linker's: see --wrap in CMakeLists.txt.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
#define KILN_COUNT_CALLS(Returned, name, counts, parameters, arguments) \
  extern "C" decltype(name) __real_##name;                              \
  extern "C" Returned __wrap_##name parameters {                        \
    file_calls += (counts) ? 1 : 0;                                     \
    return __real_##name arguments;                                     \
  }

// clang-format off
KILN_COUNT_CALLS(int, fstat, true, (int file, struct stat* status), (file, status))
KILN_COUNT_CALLS(int, close, true, (int file), (file))
KILN_COUNT_CALLS(void*, mmap, file >= 0, (void* at, size_t size, int access, int flags, int file, off_t offset),
                 (at, size, access, flags, file, offset))
KILN_COUNT_CALLS(int, munmap, true, (void* at, size_t size), (at, size))
KILN_COUNT_CALLS(int, madvise, advice != MADV_HUGEPAGE, (void* at, size_t size, int advice), (at, size, advice))
// clang-format on
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

std::uint64_t kiln::bench::file_calls_of_this_thread() {
  return file_calls;
}
