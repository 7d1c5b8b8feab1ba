#include "graph/memory_budget.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

#include "base/threads.hpp"

namespace kiln::baker {
namespace {

std::uint64_t limit_in(const std::filesystem::path& file) {
  std::uint64_t limit = 0;
  return std::ifstream(file) >> limit ? limit : UINT64_MAX;
}

std::uint64_t control_group_limit() {
  const std::filesystem::path top = "/sys/fs/cgroup";
  std::uint64_t limit = std::min(limit_in(top / "memory.max"), limit_in(top / "memory/memory.limit_in_bytes"));
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (std::filesystem::path group = line.substr(4); group.has_filename(); group = group.parent_path())
      limit = std::min(limit, limit_in(top / group / "memory.max"));
  }
  return limit;
}

}  // namespace

std::uint64_t usable_memory() {
  const auto physical = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
  return std::min({physical, control_group_limit(), memory_cap()});
}

MemoryBudget::Share::Share(MemoryBudget& budget, std::uint64_t size) : budget_(budget), size_(size) {
  std::unique_lock lock(budget.mutex_);
  budget.freed_.wait(lock, [&] { return budget.taken_ == 0 || budget.taken_ + size <= budget.size_; });
  budget.taken_ += size;
}

MemoryBudget::Share::~Share() {
  const std::lock_guard lock(budget_.mutex_);
  budget_.taken_ -= size_;
  budget_.freed_.notify_all();
}

}  // namespace kiln::baker
