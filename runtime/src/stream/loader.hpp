// The streamer's work off the game's thread. Readers open and check files, and may wait long for them. One more thread
// plans, stages sections and remembers those that have left, and never waits for a file.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "stream/planner.hpp"

namespace kiln::detail {

class Loader {
 public:
  Loader(WorldState& world, Mailbox& mailbox, const StreamerOptions& options);
  ~Loader();

  // A read, or a round of the rest, on the caller's thread. False if there was nothing to do.
  bool work();

  // ---- For the game's thread

  // Waits for the round under way, and then itself deals with the letters that have been sent. Until resume() there is
  // no other round, and the planner may be used.
  void pause();
  void resume();
  Planner& planner() { return planner_; }

  // While it is paused: all that has been staged or forecast is of no use.
  void outdate();
  std::uint64_t epoch() const { return epoch_; }

 private:
  void run_rounds();
  void run_reads();
  bool take_round();
  bool read_next(std::unique_lock<std::mutex>& lock);
  void read(Task& task);
  bool open_letters();
  void open_letter(const Letter& letter);
  void retire(Task& task);
  bool stage_next();
  void stage(const std::shared_ptr<Task>& task);
  void fail(const std::shared_ptr<Task>& task, Error error);
  bool notice_slow_reads();

  WorldState& world_;
  Mailbox& mailbox_;
  const std::chrono::milliseconds slow_after_;
  const std::size_t most_reads_;
  std::vector<const BlobLayout*> blob_types_;
  std::uint64_t epoch_ = 0;

  std::mutex round_mutex_;  // for all down to the next
  Planner planner_;
  Wishes wishes_;
  Letters inbox_;
  std::vector<std::shared_ptr<const void>> litter_;  // files that have left, which only a round closes
  Planner::Orders orders_;
  std::map<std::vector<std::uint64_t>, Forecast> forecasts_;  // by the ids of the baked components
  bool must_rank_ = true;
  bool must_decide_ = true;
  std::atomic<bool> is_reading_ = false;
  std::atomic<bool> is_pause_wanted_ = false;

  std::mutex reads_mutex_;
  std::condition_variable on_read_wanted_;
  std::deque<std::shared_ptr<Task>> reads_;
  std::atomic<bool> is_stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace kiln::detail
