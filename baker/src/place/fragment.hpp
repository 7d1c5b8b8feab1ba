// A fragment is one layer's share of one section: entities with their final components, and all that is needed to
// write them. A kiln.Entity field holds the hash of its referent's id.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "kiln/function_ref.hpp"
#include "place/place.hpp"

namespace kiln::baker {

struct Fragment {
  // An edited one is never stored.
  bool is_sound() const { return table.size() != 0 && depths.size() == table.size() && parents.size() == table.size(); }

  SectionKey section;
  EntityTable table;
  BulkArray<std::uint32_t> depths;   // one for each row
  BulkArray<std::uint64_t> parents;  // for each row, the hash of its parent's id, static or not; empty once edited
  std::set<std::string, std::less<>> names;  // the texts behind its kiln.Name and kiln.Link values
  std::vector<std::pair<std::uint64_t, std::uint64_t>> former_ids;  // the hashes of a former id and the present one
};

struct PlacedLayer {
  const Layer& layer;
  const Bindings& bindings;
  const PlacedCluster& cluster;
  std::span<const Placement> placements;  // the layer's own, in order
};

// Is told how many fragments there will be, and then gets each on the thread that made it, which has it in its cache.
struct FragmentReceiver {
  FunctionRef<void(std::size_t count)> expect;
  FunctionRef<void(std::size_t index, Fragment)> take;
};

// A large share of a section is cut into several fragments. References to entities that are left out become null.
void cut_fragments(const PlacedLayer& placed, Sources& sources, const BakeTarget& target,
                   const FragmentReceiver& receiver);

}  // namespace kiln::baker
