#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include "kiln/executor.hpp"

namespace kiln::test {
namespace {

TEST(ThreadPool, CallsEachIndexOnceAndWaitsForAll) {
  for (const unsigned threads : {1, 2, 8}) {
    ThreadPool pool(threads);
    EXPECT_EQ(pool.thread_count(), threads);
    for (std::size_t count = 0; count < 500; ++count) {
      std::vector<int> calls(count);
      pool.parallel_for(count, [&](std::size_t index) { ++calls.at(index); });
      ASSERT_EQ(std::ranges::count(calls, 1), count);
    }
  }
}

TEST(ThreadPool, TakesCallsFromItsOwnTasksAndFromSeveralThreads) {
  ThreadPool pool(4);
  std::atomic<int> calls = 0;
  const auto nest = [&] {
    for (int round = 0; round < 100; ++round) {
      pool.parallel_for(10, [&](std::size_t) { pool.parallel_for(10, [&](std::size_t) { ++calls; }); });
    }
  };
  std::thread other(nest);
  nest();
  other.join();
  EXPECT_EQ(calls, 20000);
}

}  // namespace
}  // namespace kiln::test
