// What would make a file fail `kiln check`, as far as that can be told from the file alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vcs/merge/entity_list.hpp"
#include "vcs/merge/view.hpp"

namespace kiln::baker::vcs {

// A value, or the lack of one, without which there would be no fault.
struct Evidence {
  Slot* entity = nullptr;
  std::vector<std::string_view> path;  // empty for the entity as a whole
  bool entity_depends_on_it = false;   // so a new entity is not kept without it
  const char* address = nullptr;       // of its text, which tells the way through a list
};

struct Fault {
  std::string identity;  // the same in each version that has it
  std::string sentence;
  std::vector<Evidence> evidence;
};

std::vector<Fault> find_faults(const EntityList& entities, Version version);

// Only those that show in one entity and what it refers to.
std::vector<Fault> find_faults_in(std::span<Slot* const> some, const EntityList& entities, Version version);

}  // namespace kiln::baker::vcs
