#include "build/sights.hpp"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <atomic>
#include <tuple>

namespace kiln::baker {

std::vector<Sight> essential_sights(std::vector<const Sight*> sights) {
  std::ranges::sort(sights, {}, [](const Sight* sight) { return std::tie(sight->path, sight->look); });
  std::vector<Sight> essential;
  essential.reserve(sights.size());
  const Sight* previous = nullptr;
  for (const Sight* sight : sights) {
    const bool was_read = previous != nullptr && previous->look == Look::Content && previous->path == sight->path &&
                          previous->fingerprint.high != 0;
    const bool is_implied =
        sight->look == Look::Matches || (sight->look == Look::Existence && sight->found && was_read);
    if (!is_implied) essential.push_back(*sight);
    previous = sight;
  }
  return essential;
}

Recheck recheck(std::span<Sight> sights, Inputs& disk) {
  Abandonment never(nullptr);
  Snapshot now(disk, never, true);
  std::atomic<bool> differs = false;
  std::atomic<bool> has_new_stamps = false;
  tbb::parallel_for(std::size_t{0}, sights.size(), [&](std::size_t index) {
    Sight& then = sights[index];
    if (differs || (then.stamp != kNoStamp && disk.stamp(then.path) == then.stamp)) return;
    const Sight& sight = now.see(then.look, then.path);
    if (sight.fingerprint != then.fingerprint || sight.found != then.found) differs = true;
    if (sight.stamp == then.stamp) return;
    then = sight;
    has_new_stamps = true;
  });
  return {!differs, has_new_stamps};
}

BakeInputs inputs_of(const std::filesystem::path& root, std::span<const Sight> sights) {
  BakeInputs inputs{root};
  for (const Sight& sight : sights) {
    auto& list = !sight.found ? inputs.missing : sight.look == Look::Listing ? inputs.folders : inputs.files;
    if (list.empty() || list.back() != sight.path) list.push_back(sight.path);
  }
  return inputs;
}

}  // namespace kiln::baker
