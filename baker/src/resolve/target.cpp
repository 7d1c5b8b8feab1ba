#include "resolve/target.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kiln/baker/spelling.hpp"
#include "schema/model.hpp"
#include "source/json_values.hpp"

namespace kiln::baker {
namespace {

// A target needs no declaration unless it has rules, so only a near miss is suspect.
std::string suspect_target(std::string_view name, const std::vector<std::string>& declared) {
  if (std::ranges::find(declared, name) != declared.end()) return {};
  const std::string nearest = suggestion(name, std::vector<std::string_view>(declared.begin(), declared.end()));
  return nearest.empty() ? "" : fmt::format("there is no target {}{}", in_quotes(name), nearest);
}

}  // namespace

bool BakeTarget::leaves_out(JsonValue only, const Vocabulary& vocabulary, Diagnostics& diagnostics) const {
  const std::size_t errors = diagnostics.error_count();
  std::vector<std::string> known = vocabulary.targets;
  known.insert(known.end(), declared.begin(), declared.end());
  bool names_any = false;
  bool is_named = name.empty();
  for (const JsonValue text : read_strings(only, "\"only\"", diagnostics)) {
    for (const std::string_view target : split_names(text.text())) {
      names_any |= !target.empty();
      is_named |= target == name;
      const std::string problem = suspect_target(target, known);
      if (!problem.empty()) diagnostics.warning(text.location(), problem);
    }
  }
  if (!names_any && diagnostics.error_count() == errors)
    diagnostics.error(only.location(), "\"only\" must name a target");
  return !is_named;
}

void BakeTarget::leave_out_components(EntityDraft& draft) const {
  for (std::size_t part = name.empty() ? 0 : draft.parts().size(); part-- > 0;) {
    const ComponentSchema& component = *draft.parts()[part].component;
    if (!component.only.empty() && std::ranges::count(component.only, name) == 0) draft.remove(component);
  }
}

void BakeTarget::check(const Schemas& schemas, Diagnostics& diagnostics) const {
  std::vector<std::string_view> known(declared.begin(), declared.end());
  for (const ComponentSchema& component : schemas.components()) {
    for (const std::string& target : component.only) {
      known.emplace_back(target);
      const std::string problem = suspect_target(target, declared);
      if (!problem.empty()) diagnostics.warning(schemas.locate(component.compound->attribute("only")->place), problem);
    }
  }
  if (name.empty() || std::ranges::count(known, name) != 0) return;
  const std::string nearest = suggestion(name, known);
  diagnostics.error({}, fmt::format("there is no target {}{}", in_quotes(name),
                                    nearest.empty() ? "; add it to \"targets\" in kiln.json" : nearest));
}

}  // namespace kiln::baker
