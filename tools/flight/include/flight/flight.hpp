// One viewer with a camera, in a scene that is streamed while the built-in systems run, and what each frame costs.
// The caller's thread is the game's.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "flight/route.hpp"
#include "flight/usage.hpp"
#include "kiln/function_ref.hpp"
#include "kiln/streamer.hpp"
#include "kiln/world.hpp"

namespace kiln::flight {

inline constexpr double kUnloadFactor = 1.25;  // of the radius

struct Problem {
  std::string message;
  bool is_failure = false;  // of a section, or damage that a system met
};

struct FlightSettings {
  double radius = 0;  // within which sections load
  double frame_seconds = 1.0 / 60;
  double budget_seconds = 0.0005;
  std::uint64_t memory_budget = UINT64_MAX;
  std::vector<std::string> groups;
  std::optional<double> origin_leash;  // the origin moves to the viewer whenever it is further away than this
  Executor* executor = nullptr;
  std::function<void(const Problem&)> on_problem;  // called between frames
  std::function<bool()> must_stop = [] { return false; };
};

// Times are in seconds, and leave out the wait for the next frame.
struct Frame {
  double wall = 0;
  double cpu = 0;        // of the game's thread, like the next two
  double streaming = 0;  // in the Streamer, and in promotions that it did not foresee
  double shifting = 0;   // of the origin, if it moved
  bool outran = false;   // a cell under the viewer was still to load
};

// All but `settled` is of its frames alone.
struct Lap {
  std::vector<Frame> frames;
  std::uint64_t sections_loaded = 0;
  std::uint64_t sections_unloaded = 0;
  std::uint64_t bytes_loaded = 0;
  std::uint64_t late_promotions = 0;
  std::uint64_t most_over_budget = 0;  // sections that were wanted, and had no memory
  std::uint64_t most_memory = 0;       // that the memory budget counts
  ThreadUsage game_thread;
  ProcessUsage settled;  // see Flight::settle()
};

// Those that a flight with these groups switched on can load.
std::vector<SectionInfo> cells_to_fly(const Content& content, std::string_view scene,
                                      std::span<const std::string> groups);

class Flight {
 public:
  // Waits for what is in reach of `start`, as a loading screen would.
  static Result<std::unique_ptr<Flight>> begin(const Content& content, std::string_view scene, DVec3 start,
                                               FlightSettings settings);

  // Each frame begins `frame_seconds` after the one before, or as soon as that has ended.
  Lap fly(std::size_t frames, FunctionRef<DVec3(std::size_t frame)> position);

  // Lets the loader finish, so that laps which end in one place can be compared.
  ProcessUsage settle();

  // Forgets what is loaded only because the viewer came by, and then settles there.
  void start_over(DVec3 position);

  World& world() { return world_; }

 private:
  using CellsBySize = std::map<double, std::multimap<std::pair<double, double>, std::string_view>>;

  explicit Flight(FlightSettings settings);

  Viewer viewer_at(DVec3 position) const;
  Frame run_frame(DVec3 position);
  void aim_camera(DVec3 position);
  bool lacks_cell_at(DVec3 position) const;
  void note_trouble(const StreamTrouble& trouble);
  void note(Problem problem);
  void report_problems();

  FlightSettings settings_;
  std::mutex problems_mutex_;
  std::vector<Problem> problems_;
  std::set<std::string, std::less<>> failed_;  // sections
  CellsBySize cells_;
  World world_;
  Schedule schedule_ = builtin_systems();
  Streamer streamer_;
  Instance instance_;
  ViewerId viewer_;
  Entity camera_;
  DVec3 position_{0};
};

}  // namespace kiln::flight
