// Says when to bake again, for --watch. Snapshots decide, and inotify only hurries them, so nothing is lost where it
// overflows, runs out, or never hears of changes, as on a network drive.
#pragma once

#include <chrono>

#include "kiln/baker/bake.hpp"
#include "rebake/dependencies.hpp"
#include "rebake/folder_events.hpp"
#include "rebake/own_files.hpp"
#include "rebake/snapshot.hpp"

namespace kiln::cli {

// Call the three in turn.
class Watcher {
 public:
  Watcher(baker::Selection selection, OwnFiles own);

  void before_bake();
  void after_bake(const baker::BakeInputs& inputs);

  // Returns once something has changed since before_bake(), and the files have come to rest.
  void wait_for_change();

 private:
  Snapshot look();
  Snapshot settle(Snapshot seen);
  void wait_for_event();

  baker::Selection selection_;
  OwnFiles own_;
  Dependencies dependencies_;
  FolderEvents events_;
  Snapshot baked_;
  FileTime start_{};
  bool is_stale_ = false;
  bool is_deaf_ = false;
  std::chrono::milliseconds time_to_look_{};
};

}  // namespace kiln::cli
