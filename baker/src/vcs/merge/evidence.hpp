// A fault in one version of a merged file, and the values that cause it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vcs/merge/slot.hpp"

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

}  // namespace kiln::baker::vcs
