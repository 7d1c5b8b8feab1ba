// Applies the journal's differences to a section that is staged, on any thread.
#pragma once

#include <utility>
#include <vector>

#include "ecs/ties.hpp"
#include "journal/journal.hpp"

namespace kiln::detail {

// What is left for when it has been entered.
struct Recalled {
  // Changes of structure, and references to other sections. Parents come first.
  std::vector<std::pair<Entity, Difference>> differences;

  // A baked tie to an entity of "global" or a detached one, which may have been destroyed.
  struct OuterTie {
    Entity entity;
    Tie tie = kParentTie;
    Entity target;
  };
  std::vector<OuterTie> ties;
};

// Those that the game has written into its entities' fields.
Result<> hold_remembered_assets(const SectionFile& file, const CopyName& copy, Journal& journal,
                                AssetTable::Hold& hold);

// Before any of its columns is opened. It opens none if the journal has nothing of the scene, unless `checks_links`.
Result<Recalled> recall(Section& section, Journal& journal, bool checks_links);

}  // namespace kiln::detail
