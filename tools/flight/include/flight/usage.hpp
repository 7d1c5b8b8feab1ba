// What the kernel has counted for this thread and this process. What it does not tell is zero.
#pragma once

#include <cstdint>

namespace kiln::flight {

// The CPU time of the calling thread. It is a system call.
double thread_seconds();

struct ThreadUsage {
  std::uint64_t major_faults = 0;
  std::uint64_t minor_faults = 0;
  std::uint64_t reads = 0;  // calls of read() and its kin
};

// Counts for the thread that makes it, from then on, but for its own reading of the counters.
class ThreadMeter {
 public:
  ThreadMeter();

  ThreadUsage used() const;

 private:
  ThreadUsage start_;
};

struct ProcessUsage {
  std::uint64_t resident_bytes = 0;
  std::uint64_t private_bytes = 0;  // those of them that no file backs
  std::uint64_t mappings = 0;
  std::uint64_t descriptors = 0;
};

ProcessUsage process_usage();

}  // namespace kiln::flight
