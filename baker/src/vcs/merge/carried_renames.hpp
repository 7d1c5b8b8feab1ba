// Makes each side's renames in the other two files before they are merged, so that edits and new references follow the
// entity to its new id.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "source/json.hpp"
#include "vcs/merge/slot.hpp"

namespace kiln::baker::vcs {

// A string that was given the new id, although its field may not be a reference.
struct Doubt {
  std::string_view text;  // in its side's document
  std::string as_written;
  Side writer = kOurs;
  std::string sentence;
};

struct ContestedRename {
  std::array<std::string, 2> ids;
  std::string sentence;
};

struct CarriedRenames {
  std::array<JsonDocument, 3> documents;
  std::vector<Doubt> doubts;  // by address
  std::vector<ContestedRename> contested;
  bool has_carried = false;
};

CarriedRenames carry_renames(const std::array<JsonDocument, 3>& documents);

}  // namespace kiln::baker::vcs
