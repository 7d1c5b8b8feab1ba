// A fragment is one layer's share of one section: entities with their final components, and all that is needed to
// write them. A kiln.Entity field holds the hash of its target's id.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "resolve/place.hpp"

namespace kiln::baker {

struct Fragment {
  SectionKey section;
  EntityTable table;
  std::vector<std::uint32_t> depths;         // one for each row
  std::set<std::string, std::less<>> names;  // the texts behind its kiln.Name and kiln.Link values
};

// `placements` are the layer's own, in order. A large share of a section is cut into several fragments.
std::vector<Fragment> cut_fragments(const Layer& layer, const Bindings& bindings, std::span<const Placement> placements,
                                    std::span<const SectionKey> sections, const Vocabulary& vocabulary);

}  // namespace kiln::baker
