// Keeps loaded the sections that are near viewers, or asked for. Its own threads read, check and prepare them, and
// free those that have gone; the game's thread only adopts and releases them, in update(). See docs/streaming.md.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "kiln/world.hpp"

namespace kiln {

// Distances are to the nearest point of a cell, in the plane of the scene's X and Z.
struct Viewer {
  DVec3 position{0};  // from the centre of the world, wherever its origin is
  double load_radius = 0;
  double unload_radius = 0;  // at least `load_radius` is taken
  int priority = 0;          // higher ones load first, and are the last to lose memory; then the nearest
  Instance instance = {};    // the only scene that it sees, or none for all

  friend bool operator==(const Viewer&, const Viewer&) = default;
};

struct ViewerId {
  std::uint32_t id = 0;

  explicit operator bool() const { return id != 0; }
  friend auto operator<=>(const ViewerId&, const ViewerId&) = default;
};

// Counts of sections. Each wanted one is loaded, failed, over the budget, or still to come.
struct StreamProgress {
  std::size_t wanted = 0;
  std::size_t loaded = 0;
  std::size_t failed = 0;
  std::size_t over_budget = 0;
  bool done = false;  // nothing more will load or unload until something changes

  friend bool operator==(const StreamProgress&, const StreamProgress&) = default;
};

// Why a section has not appeared.
struct StreamTrouble {
  enum class Kind {
    Failed,     // it is tried again after retry(), or when it is next wanted anew
    Slow,       // its files are still being read
    Cancelled,  // it was no longer wanted
  };

  Kind kind = Kind::Failed;
  Instance instance;
  std::string_view section;  // lasts only for the call
  Error error;               // if it failed
};

struct StreamTotals {
  std::uint64_t sections_loaded = 0;
  std::uint64_t sections_unloaded = 0;
  std::uint64_t bytes_loaded = 0;  // of sections' files
  std::uint64_t memory = 0;        // that the budget counts, now

  // Columns that were first written in a frame, because prepare_for() did not foresee it.
  std::uint64_t late_promotions = 0;
  std::chrono::nanoseconds late_promotion_time{0};
};

struct StreamerOptions {
  // Threads that read files; one more prepares what they have read. With none there are no threads: call work().
  unsigned readers = 2;

  // For sections' files and promoted columns, and all of the world's assets, in bytes. "global" loads regardless.
  std::uint64_t memory_budget = UINT64_MAX;

  std::chrono::milliseconds slow_after{2000};

  // The game's own types of blob, as &BlobTraits<T>::layout, to have them verified while loading as built-in ones are.
  std::vector<const BlobLayout*> blob_types = {};

  // Called in update() and finish(). World::on_section() and on_asset() tell what comes and goes.
  std::function<void(const StreamProgress&)> on_progress = {};
  std::function<void(const StreamTrouble&)> on_trouble = {};
};

// It must not outlive its world. It unloads its scenes when it goes, so not inside each(), a system or a listener. All
// but work() is for the game's thread.
class Streamer {
 public:
  explicit Streamer(World& world, StreamerOptions options = {});
  Streamer(Streamer&& other) noexcept;
  Streamer& operator=(Streamer&& other) noexcept;
  ~Streamer();  // waits for the reads under way

  // Has the columns that these systems write promoted while loading. It adds to what earlier calls said.
  void prepare_for(const Schedule& schedule);

  // An instance with no section yet. Its "global" comes first, and stays until World::unload().
  Result<Instance> open(const Content& content, std::string_view scene, const LoadOptions& options = {});

  // ---- What is wanted. A move of any length is a teleport.

  ViewerId add_viewer(const Viewer& viewer);
  void set_viewer(ViewerId id, const Viewer& viewer);
  void move_viewer(ViewerId id, DVec3 position);
  void remove_viewer(ViewerId id);

  // Groups start off, unless they were on when the scene was last unloaded or saved.
  void set_group(Instance instance, std::string_view group, bool is_on);
  bool is_group_on(Instance instance, std::string_view group) const;

  // Any section, wherever the viewers are and whether or not its group is on. Requests are not counted: one release()
  // ends them.
  [[nodiscard]] Result<> request(Instance instance, std::string_view section, int priority = 0);
  void release(Instance instance, std::string_view section);

  void set_memory_budget(std::uint64_t bytes);

  // For all that have failed.
  void retry();

  // ---- Each frame, outside any system but one that takes the World

  // Adopts and releases sections for up to `budget`, with the callbacks' time. If anything waits it does at least one.
  void update(std::chrono::nanoseconds budget);

  // Updates until progress().done, as for a loading screen.
  void finish();

  // Does a share of the loading on the caller's thread, which may be any. False if there was nothing to do.
  bool work();

  // As of the last update. For a viewer, of the sections in its load radius and their scenes' "global".
  StreamProgress progress() const;
  StreamProgress progress(ViewerId id) const;
  bool is_loaded(Instance instance, std::string_view section) const;
  StreamTotals totals() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace kiln
