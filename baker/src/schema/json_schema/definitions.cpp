#include "schema/json_schema/definitions.hpp"

#include <map>

namespace kiln::baker {

JsonTree Definitions::refer(const std::string& name, std::function<JsonTree()> make) {
  if (names_.insert(name).second) pending_.emplace_back(name, std::move(make));
  return JsonTree::object({{"$ref", "#/definitions/" + name}});
}

JsonTree Definitions::finish() {
  std::map<std::string, JsonTree> made;
  while (!pending_.empty()) {
    const auto next = std::move(pending_.back());
    pending_.pop_back();
    made.emplace(next.first, next.second());
  }
  JsonTree all = JsonTree::object({});
  for (auto& [name, schema] : made) all.set(name, std::move(schema));
  return all;
}

}  // namespace kiln::baker
