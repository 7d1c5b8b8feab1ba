// All that passes between the game's thread and the loader's. Its lock is held only to copy or swap.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "kiln/streamer.hpp"
#include "stream/section_map.hpp"
#include "stream/task.hpp"

namespace kiln::detail {

// Each change to the wishes has a greater version.
struct ViewerWish {
  ViewerId id;
  Viewer viewer;
  std::uint64_t version = 0;
};

struct SceneWishes {
  Groups groups;
  std::map<std::string, int, std::less<>> requests;  // with their priorities
};

// Those that seldom change.
struct Terms {
  std::map<std::uint32_t, SceneWishes> scenes;  // by instance
  std::uint64_t memory_budget = 0;
  std::uint64_t retries = 0;
  std::uint64_t version = 0;
};

struct Wishes {
  std::vector<ViewerWish> viewers;
  std::uint64_t version = 0;
  Terms terms;
};

struct ViewerReport {
  ViewerId id;
  StreamProgress progress;

  friend bool operator==(const ViewerReport&, const ViewerReport&) = default;
};

struct Report {
  std::uint64_t version = 0;  // of the wishes that it answers
  StreamProgress progress;
  std::uint64_t section_bytes = 0;
  std::vector<ViewerReport> viewers;

  friend bool operator==(const Report&, const Report&) = default;
};

struct Letter {
  enum class Kind : std::uint8_t {
    // To the game
    Adopt,
    Release,
    Forecast,
    Failed,
    Slow,
    Cancelled,
    // To the loader
    Adopted,
    Declined,
    Released,
    Forecasted,
    Read,
    Litter,  // there is no task: only something to free
  };

  Kind kind = Kind::Litter;
  std::shared_ptr<Task> task;
  std::shared_ptr<const void> enclosure;  // for Failed, the Error
  Effort effort;
};

using Letters = std::vector<Letter>;

class Mailbox {
 public:
  // ---- The game's side. Waking a thread costs more than adopting a section, so unless it `is_urgent` a loader that
  // has been busy of late is left to look by itself.

  // Takes the letters. `wishes` is null if they are as before.
  void send(Letters& letters, const Wishes* wishes, bool is_urgent);

  bool has_post() const { return has_post_.load(std::memory_order_acquire); }
  void collect(Letters& letters, Report& report);
  void await_post(std::chrono::milliseconds patience);

  // ---- The loader's side

  void post(Letters& letters, const Report& report);

  // Whether the wishes have changed.
  bool receive(Letters& letters, Wishes& wishes);

  // `is_expecting` keeps it from sleeping until it is woken.
  void await_sent(bool is_expecting);
  void wake();

 private:
  std::mutex mutex_;
  std::atomic<bool> has_post_ = false;
  bool has_sent_ = false;
  bool is_asleep_ = false;
  bool is_awaited_ = false;
  Letters sent_;
  Letters posted_;
  Wishes wishes_;
  Report report_;
  std::condition_variable on_sent_;
  std::condition_variable on_post_;
};

}  // namespace kiln::detail
