#include "bridge/module_order.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "base/text.hpp"

namespace kiln::detail {
namespace {

// A module whose needs are being placed.
struct Visit {
  const Module* module = nullptr;
  std::size_t next_need = 0;
};

Error bad_module(const Module& module, std::string_view cause) {
  return {ErrorCode::Misuse, concat({"the module \"", module.name, "\" ", cause})};
}

// Each needs the next, and the last needs the first.
Error cycle_of(std::span<const Visit> cycle) {
  std::string cause = "is in a cycle: it needs ";
  for (const Visit& visit : cycle.subspan(1)) cause += concat({"\"", visit.module->name, "\", which needs "});
  return bad_module(*cycle[0].module, concat({cause, "\"", cycle[0].module->name, "\""}));
}

}  // namespace

Result<std::vector<const Module*>> order_modules(std::span<const Module> modules,
                                                 const std::set<std::string>& installed) {
  std::map<std::string_view, const Module*> by_name;
  for (const Module& module : modules) {
    if (module.name.empty()) return Error{ErrorCode::Misuse, "a module has no name"};
    if (installed.contains(module.name)) return bad_module(module, "is installed already");
    if (!by_name.emplace(module.name, &module).second) return bad_module(module, "is given twice");
  }

  std::vector<const Module*> order;
  std::set<std::string_view> placed(installed.begin(), installed.end());
  for (const Module& root : modules) {
    std::vector<Visit> path = {{&root}};
    while (!path.empty()) {
      const Module& module = *path.back().module;
      if (path.back().next_need == module.needs.size()) {
        if (placed.insert(module.name).second) order.push_back(&module);
        path.pop_back();
        continue;
      }
      const std::string& need = module.needs[path.back().next_need++];
      if (placed.contains(need)) continue;
      const auto needed = by_name.find(need);
      if (needed == by_name.end())
        return bad_module(module, concat({"needs \"", need, "\", and no module has that name"}));
      if (const auto again = std::ranges::find(path, needed->second, &Visit::module); again != path.end())
        return cycle_of({again, path.end()});
      path.push_back({needed->second});
    }
  }
  return order;
}

}  // namespace kiln::detail
