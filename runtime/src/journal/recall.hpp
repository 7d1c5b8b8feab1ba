// Applies the journal's differences to a section that is staged, on any thread.
#pragma once

#include <utility>
#include <vector>

#include "journal/journal.hpp"

namespace kiln::detail {

// What is left for when it has been entered.
struct Recalled {
  // Changes of structure, and references to other sections. Parents come first.
  std::vector<std::pair<Entity, Difference>> differences;

  // Each entity that is baked as LinkedTo one of another section, with that one, which may have been destroyed.
  std::vector<std::pair<Entity, Entity>> links;
};

// Before any of its columns is opened. It opens none if the journal has nothing of the scene, unless `checks_links`.
Result<Recalled> recall(Section& section, Journal& journal, bool checks_links);

}  // namespace kiln::detail
