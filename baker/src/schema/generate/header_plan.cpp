#include "schema/generate/header_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "source/paths.hpp"

namespace kiln::baker {
namespace {

using Uses = std::vector<std::set<std::uint32_t>>;

std::string header_path(const SchemaFile& file) {
  std::string_view stem = file.path;
  if (has_suffix(stem, ".fbs")) stem.remove_suffix(4);
  if (!file.builtin) return fmt::format("{}.hpp", stem);
  return fmt::format("kiln/{}.hpp", stem == "kiln" ? "components" : stem.substr(stem.find('_') + 1));
}

std::string relative_path(std::string_view from, std::string_view to) {
  for (std::size_t slash = from.find('/'); slash != std::string_view::npos && to.starts_with(from.substr(0, slash + 1));
       slash = from.find('/')) {
    from.remove_prefix(slash + 1);
    to.remove_prefix(slash + 1);
  }
  std::string path;
  for (auto levels = std::ranges::count(from, '/'); levels > 0; --levels) path += "../";
  return path.append(to);
}

// A schema may use a type from a file that it does not include itself.
Uses direct_uses(const SchemaModel& model) {
  Uses uses;
  for (const SchemaFile& file : model.files) uses.emplace_back(file.includes.begin(), file.includes.end());
  for (const Compound& compound : model.compounds) {
    if (compound.role == Role::Unused) continue;
    for (const Member& member : compound.members) {
      if (member.compound != nullptr) uses[compound.file].insert(member.compound->file);
      if (member.enum_type != nullptr) uses[compound.file].insert(member.enum_type->file);
    }
  }
  return uses;
}

std::vector<bool> reached_from(std::uint32_t start, const Uses& uses) {
  std::vector<bool> reached(uses.size());
  reached[start] = true;
  for (std::vector<std::uint32_t> pending = {start}; !pending.empty();) {
    const std::uint32_t file = pending.back();
    pending.pop_back();
    for (const std::uint32_t used : uses[file]) {
      if (!reached[used]) pending.push_back(used);
      reached[used] = true;
    }
  }
  return reached;
}

}  // namespace

std::vector<HeaderPlan> plan_headers(const SchemaModel& model) {
  const Uses uses = direct_uses(model);
  std::vector<std::vector<bool>> reaches;
  std::vector<HeaderPlan> plans;
  for (std::uint32_t file = 0; file < model.files.size(); ++file) {
    reaches.push_back(reached_from(file, uses));
    std::uint32_t home = 0;
    while (!reaches[file][home] || !reaches[home][file]) ++home;
    plans.push_back({.path = header_path(model.files[file]), .home = home});
  }
  const auto include = [&](std::uint32_t from, std::uint32_t to) {
    const std::string& path = plans[to].path;
    plans[from].includes.insert(model.files[to].builtin ? path : relative_path(plans[from].path, path));
  };
  for (std::uint32_t file = 0; file < plans.size(); ++file) {
    const std::uint32_t home = plans[file].home;
    if (home != file) include(file, home);
    for (const std::uint32_t used : uses[file]) {
      if (plans[used].home != home) include(home, used);
    }
  }
  return plans;
}

}  // namespace kiln::baker
