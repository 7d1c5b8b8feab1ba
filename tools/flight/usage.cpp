#include "flight/usage.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

namespace kiln::flight {
namespace {

std::uint64_t number_after(std::string_view label, const char* path) {
  std::ifstream file(path);
  std::uint64_t number = 0;
  for (std::string word; file >> word;) {
    if (word == label && file >> number) break;
  }
  return number;
}

std::uint64_t thread_reads() {
  return number_after("syscr:", "/proc/thread-self/io");
}

ThreadUsage thread_faults() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return {static_cast<std::uint64_t>(usage.ru_majflt), static_cast<std::uint64_t>(usage.ru_minflt)};
}

std::uint64_t count_mappings() {
  std::ifstream maps("/proc/self/maps");
  return static_cast<std::uint64_t>(std::count(std::istreambuf_iterator<char>(maps), {}, '\n'));
}

// But for the one that lists them.
std::uint64_t count_descriptors() {
  std::error_code error;
  const std::filesystem::directory_iterator listing("/proc/self/fd", error);
  return error ? 0 : static_cast<std::uint64_t>(std::distance(listing, {})) - 1;
}

}  // namespace

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

ThreadMeter::ThreadMeter() {
  const std::uint64_t first = thread_reads();
  const std::uint64_t second = thread_reads();
  start_ = thread_faults();
  start_.reads = second + (second - first);
}

ThreadUsage ThreadMeter::used() const {
  const ThreadUsage now = thread_faults();
  return {now.major_faults - start_.major_faults, now.minor_faults - start_.minor_faults,
          thread_reads() - start_.reads};
}

ProcessUsage process_usage() {
  constexpr const char* kRollup = "/proc/self/smaps_rollup";
  return {number_after("Rss:", kRollup) * 1024, number_after("Anonymous:", kRollup) * 1024, count_mappings(),
          count_descriptors()};
}

}  // namespace kiln::flight
