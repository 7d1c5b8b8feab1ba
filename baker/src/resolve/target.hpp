// What a bake is for, such as "server". It leaves out the components and entities that are only for other targets.
#pragma once

#include <string>
#include <vector>

#include "resolve/entity_draft.hpp"
#include "resolve/vocabulary.hpp"
#include "source/json.hpp"

namespace kiln::baker {

struct BakeTarget {
  std::string name;                   // if empty, nothing is left out
  std::vector<std::string> declared;  // in kiln.json

  // Whether an entity with this "only" is left out. Warns of a name that is nearly a known one.
  bool leaves_out(JsonValue only, const Vocabulary& vocabulary, Diagnostics& diagnostics) const;

  void leave_out_components(EntityDraft& draft) const;

  // Reports a `name` that neither kiln.json nor a schema knows, and what looks misspelt in the schemas.
  void check(const Schemas& schemas, Diagnostics& diagnostics) const;
};

}  // namespace kiln::baker
