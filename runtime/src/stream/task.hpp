// One section's way into the world and out again. The planner's thread owns a task, except that it lends the parts
// below to a reader or to the game's thread with a letter, until that is answered.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "stream/foresight.hpp"
#include "world/traffic.hpp"

namespace kiln::detail {

// Lower comes first.
struct Rank {
  enum class Claim : std::uint8_t { Global, Wanted, Kept, None };  // Kept: between a viewer's two radii

  Claim claim = Claim::None;
  std::int64_t negated_priority = 0;
  double distance = 0;

  friend auto operator<=>(const Rank&, const Rank&) = default;
};

// What adopting or releasing a section takes. Most of the time is waiting for memory that another thread wrote, and
// with a list of its lines those waits overlap.
struct Effort {
  std::chrono::nanoseconds time{0};
  std::span<const void* const> lines;
  std::uint32_t first_index = 0;  // of its handles
  std::uint32_t indices = 0;
};

struct Task {
  enum class State : std::uint8_t {
    Waiting,
    Reading,  // with a reader
    Read,
    Forecasting,  // with the game, which has yet to meet one of its archetypes
    Offered,      // with the game
    Live,
    Leaving,  // with the game
    Failed,
  };

  bool is_wanted() const { return rank.claim <= Rank::Claim::Wanted; }
  bool takes_memory() const { return state != State::Waiting && state != State::Failed; }

  // ---- Lent
  std::atomic<bool> is_cancelled = false;  // whoever has it gives it back undone
  std::uint64_t epoch = 0;                 // in which it was staged, or its forecasts were made
  LoadedScene* scene = nullptr;
  std::shared_ptr<Section> section;
  Arrival arrival;
  std::uint64_t file_size = 0;
  Meanings meanings;
  std::optional<SectionFile> file;
  std::shared_ptr<AssetTable::Hold> assets;
  std::uint64_t new_asset_bytes = 0;
  Error error;
  std::vector<Forecast> forecasts;

  // ---- Constant
  Instance instance;
  CopyName copy;
  std::shared_ptr<const Catalog> catalog;
  const format::SectionEntry* entry = nullptr;

  // ---- The planner's own
  State state = State::Waiting;
  Rank rank;
  bool is_orphan = false;  // its scene has been unloaded or reloaded
  bool is_barred = false;  // it has been dropped for the budget, and nothing has changed since
  bool was_slow = false;
  std::uint64_t bytes = 0;  // of its file and its promoted columns, as far as is known
  std::uint64_t asset_bytes = 0;
  Effort effort;
  std::vector<const void*> lines;
  std::chrono::steady_clock::time_point started;
};

// Notes the memory and the effort of a task that has its section.
void measure(Task& task);

}  // namespace kiln::detail
