// Knows which system each thread is running, and reports one that reaches through the World for what it has not
// declared. The schedule cannot see such access, so it may run the system beside a conflicting one.
#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "ecs/reporter.hpp"
#include "kiln/layout.hpp"

namespace kiln::detail {

// What a system reads and writes: components by their ids, and other objects by their addresses.
struct Declaration {
  struct Use {
    std::uint64_t component = 0;
    const void* object = nullptr;
    bool writes = false;
    bool own_row_only = false;
  };

  bool conflicts_with(const Declaration& other) const;

  std::string system;
  std::vector<Use> uses;
};

// Safe to use from several threads.
class AccessChecker {
 public:
  // The thread runs that system while this lasts. It does nothing without a checker.
  class Running {
   public:
    Running(AccessChecker* checker, const Declaration& declaration);
    Running(const Running&) = delete;
    ~Running();

   private:
    friend class AccessChecker;

    AccessChecker* checker_;
    const Declaration& declaration_;
    std::thread::id thread_;
    Running* older_ = nullptr;
  };

  // Reports each fault once.
  void check(const ComponentLayout& layout, bool writes, Reporter& reporter);

 private:
  std::mutex mutex_;
  Running* newest_ = nullptr;
  std::set<std::string> reported_;
};

}  // namespace kiln::detail
