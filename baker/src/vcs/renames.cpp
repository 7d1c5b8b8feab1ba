#include "vcs/renames.hpp"

#include <unordered_map>

#include "vcs/loose_json.hpp"

namespace kiln::baker::vcs {

std::vector<std::string_view> former_ids_of(JsonValue entity) {
  const std::optional<JsonValue> names = entity.find("renamed_from");
  if (!names) return {};
  if (names->kind() == JsonKind::String) return {names->text()};
  std::vector<std::string_view> ids;
  for (const JsonValue name : names->elements()) ids.push_back(name.text());
  return ids;
}

Renames recorded_renames(JsonValue before, JsonValue after) {
  struct Presence {
    bool before = false;
    bool after = false;
  };
  std::unordered_map<std::string_view, Presence> presence;
  std::vector<JsonMember> heirs;
  for (const JsonMember entity : members_at(after, "entities")) {
    for (const std::string_view former : former_ids_of(entity.value)) presence.try_emplace(former);
    if (entity.value.find("renamed_from")) presence.try_emplace(heirs.emplace_back(entity).key.text());
  }
  if (heirs.empty()) return {};
  for (const auto& [root, is_there] : {std::pair(before, &Presence::before), {after, &Presence::after}}) {
    for (const JsonMember entity : members_at(root, "entities")) {
      if (const auto found = presence.find(entity.key.text()); found != presence.end()) found->second.*is_there = true;
    }
  }

  Renames renames;
  for (const auto& [id, entity] : heirs) {
    if (presence[id.text()].before) continue;
    for (const std::string_view former : former_ids_of(entity)) {
      if (presence[former].before && !presence[former].after && renames.emplace(former, id.text()).second) break;
    }
  }
  return renames;
}

std::optional<std::string> after_renames(std::string_view reference, const Renames& renames) {
  auto found = renames.find(reference);  // only baked scenes list the entities inside instances
  if (found == renames.end()) found = renames.find(outermost_id(reference));
  if (found == renames.end()) return std::nullopt;
  return std::string(found->second).append(reference.substr(found->first.size()));
}

}  // namespace kiln::baker::vcs
