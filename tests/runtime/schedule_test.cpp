#include "kiln/schedule.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <set>
#include <thread>

#include "game_project.hpp"

namespace kiln::test {
namespace {

using game::Bonus;
using game::Score;
using testing::ElementsAre;

// Holds each thread until `wanted` different ones have come. The time limit only keeps a failure from hanging.
class Meeting {
 public:
  explicit Meeting(std::size_t wanted) : wanted_(wanted) {}

  void attend() {
    std::unique_lock lock(mutex_);
    threads_.insert(std::this_thread::get_id());
    arrived_.notify_all();
    arrived_.wait_until(lock, deadline_, [&] { return threads_.size() >= wanted_; });
  }

  std::size_t attendance() const { return threads_.size(); }

 private:
  std::size_t wanted_;
  std::chrono::system_clock::time_point deadline_ = std::chrono::system_clock::now() + std::chrono::seconds(60);
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::set<std::thread::id> threads_;
};

TEST(Schedule, RunsByPhaseAndThenInTheOrderAdded) {
  std::string order;
  Schedule schedule = builtin_systems();
  schedule.add("d", {.phase = Phase::Late}, [&](World&) { order += 'd'; });
  schedule.add("c", {.phase = Phase::Derive}, [&](World&) { order += 'c'; });
  schedule.add("b", [&](World&) { order += 'b'; });
  schedule.add("a", [&](World&) { order += 'a'; });

  World world;
  ASSERT_TRUE(schedule.run(world, 1));
  EXPECT_EQ(order, "bacd");
  EXPECT_THAT(schedule.system_names(), ElementsAre("motion", "b", "a", "transforms", "c", "d"));
}

TEST(Schedule, GivesSystemsTheTime) {
  TestScene scene = GameProject(scorers(1)).load();
  std::vector<std::tuple<float, double, std::uint64_t>> times;
  Schedule schedule;
  schedule.add("clock", [&](const Score&, Time time) { times.emplace_back(time.delta, time.elapsed, time.frame); });

  for (const float delta : {0.5F, 0.25F, 2.F}) ASSERT_TRUE(schedule.run(scene.world, delta));
  EXPECT_THAT(times, ElementsAre(std::tuple(0.5F, 0., 0), std::tuple(0.25F, 0.5, 1), std::tuple(2.F, 0.75, 2)));
}

TEST(Schedule, ASystemSeesChangesFromLaterSystemsInTheNextFrame) {
  TestScene scene = GameProject(scorers(1)).load();
  std::vector<std::uint64_t> frames;
  Schedule schedule;
  schedule.add("watch", {.query = Query().changed<Score>()}, [&](Time time) { frames.push_back(time.frame); });
  schedule.add("score", [&](World& world) {
    if (world.time().frame == 2) world.write<Score>(scene.entity("e0"));
  });

  for (int frame = 0; frame < 6; ++frame) ASSERT_TRUE(schedule.run(scene.world, 1));
  EXPECT_THAT(frames, ElementsAre(0, 3));
}

TEST(Schedule, SpreadsChunksOverThreadsWithTheSameResult) {
  constexpr int kEntities = 8 * 4096;
  GameProject project(scorers(kEntities));
  const Content content = project.bake_and_open();

  for (const unsigned threads : {1, 2, 8}) {
    ThreadPool pool(threads);
    TestScene scene(content, kScene, {.executor = &pool});
    Meeting meeting(threads);
    Schedule schedule;
    schedule.add("meet", [&](std::span<const Score>) { meeting.attend(); });
    schedule.add("add", [](Score& score, const Bonus& bonus) { score.points += bonus.points; });
    schedule.add("copy", [](const Score& score, Bonus& bonus) { bonus.points = score.points; });
    for (int frame = 0; frame < 3; ++frame) ASSERT_TRUE(schedule.run(scene.world, 1));

    EXPECT_EQ(meeting.attendance(), threads);
    for (int number = 0; number < kEntities; ++number) {
      ASSERT_EQ(scene.get<Score>(fmt::format("e{}", number)).points, 4 * (number + 1)) << threads << " threads";
    }
  }
}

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
