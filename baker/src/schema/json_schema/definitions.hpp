// The "definitions" of one JSON Schema: all that it refers to, and nothing else.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "schema/json_schema/json_tree.hpp"

namespace kiln::baker {

// A declared type goes by its full name. Every other name has a dash, which no type's can have.
class Definitions {
 public:
  // A "$ref" to `name`. Only finish() calls `make`, and only once for a name, so a table may hold itself and a long
  // chain of tables needs no deep stack.
  JsonTree refer(const std::string& name, std::function<JsonTree()> make);

  // An object, sorted by name.
  JsonTree finish();

 private:
  std::set<std::string> names_;
  std::vector<std::pair<std::string, std::function<JsonTree()>>> pending_;
};

}  // namespace kiln::baker
