#include "memory.hpp"

#include <malloc.h>

#include <fstream>
#include <stdexcept>
#include <string>

namespace kiln::bench {
namespace {

double bytes_listed_in(const std::string& path, std::string_view heading) {
  std::ifstream list(path);
  double kibibytes = 0;
  for (std::string word; list >> word;) {
    if (word == heading && list >> kibibytes) return kibibytes * 1024;
  }
  throw std::runtime_error("cannot read " + path);
}

}  // namespace

double resident_bytes() {
  return bytes_listed_in("/proc/self/status", "VmRSS:");
}

double private_bytes() {
  return bytes_listed_in("/proc/self/smaps_rollup", "Anonymous:");
}

void release_freed_memory() {
  malloc_trim(0);
}

Side memory_of(const Side& side) {
  const auto measure = [work = side.measure](Bakery& bakery) {
    release_freed_memory();
    std::ofstream("/proc/self/clear_refs") << "5";  // resets the peak
    const double before = resident_bytes();
    Sample sample = work(bakery);
    sample.cost = sample.peak_bytes.value_or(bytes_listed_in("/proc/self/status", "VmHWM:") - before);
    return sample;
  };
  return {side.name + ", memory", measure, Unit::Bytes, side.absent, 1};
}

}  // namespace kiln::bench
