// The state of a bake's dependencies at one moment, going by dates, sizes and listings. It only decides when to bake:
// the bake itself goes by content.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <unordered_map>

#include "rebake/dependencies.hpp"

namespace kiln::cli {

// As files are dated: since the epoch.
using FileTime = std::chrono::nanoseconds;

// A time that no earlier change is dated after, and no later one before. It waits for the kernel's next tick, a few
// milliseconds, because that is how finely files are dated.
FileTime dividing_time();

class Snapshot {
 public:
  Snapshot() = default;
  Snapshot(const Dependencies& dependencies, const OwnFiles& own);

  // Of two snapshots of the same dependencies. Editors' scratch files, and the command's own, make no difference.
  bool looks_like(const Snapshot& other) const;

  // Of one taken after a bake: whether the bake may have missed a change. `before` is from just before `start`, and
  // lacks whatever only this bake has found.
  bool changed_during_bake(const Snapshot& before, FileTime start) const;

 private:
  struct Mark {
    std::uint64_t state = 0;  // zero if nothing is there
    FileTime changed_at{};
    bool contradicts_bake = false;
  };

  std::unordered_map<std::string, Mark> marks_;  // by a letter for the kind of dependency, and the path
};

}  // namespace kiln::cli
