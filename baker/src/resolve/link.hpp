// Which ids a scene has, and in which layer. A summary holds nothing but ids, so most edits leave it as it was.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kiln/function_ref.hpp"
#include "resolve/layer.hpp"
#include "resolve/locator.hpp"

namespace kiln::baker {

struct IdEntry {
  std::uint64_t hash = 0;
  std::uint64_t alias = 0;  // see Placing
  LayerRow at;
  std::uint32_t layer = 0;  // in its scene; zero in a layer's own summary
  bool incomplete = false;
};

class IdIndex {
 public:
  struct Found {
    const IdEntry* entry = nullptr;
    std::string_view id;  // the entity's own: "gate" for "gate/wall_gated"
  };

  IdIndex(std::vector<IdEntry> entries, bool complete);

  // Sorted by hash.
  std::span<const IdEntry> entries() const { return entries_; }
  bool complete() const { return complete_; }

  std::optional<Found> find(std::string_view id) const;

  // Whether an error that has been reported may be why `id` is missing.
  bool may_have_lost(std::string_view id) const;

 private:
  const IdEntry* find_hash(std::uint64_t hash) const;

  std::vector<IdEntry> entries_;
  bool complete_;
};

IdIndex summarize(const Layer& layer);

// Reports each id that is used twice, and any two that have one hash. `layer_at` is called only for those.
IdIndex link(std::span<const IdIndex* const> summaries, FunctionRef<const Layer&(std::uint32_t)> layer_at,
             Inputs& inputs, Diagnostics& diagnostics);

}  // namespace kiln::baker
