// Turns the entities that somebody wrote into rows, expanding each "from" and applying its "overrides".
#pragma once

#include <optional>
#include <vector>

#include "resolve/component_reader.hpp"
#include "resolve/instancer.hpp"
#include "resolve/placeables.hpp"

namespace kiln::baker {

class EntityReader {
 public:
  // Each has its own keys.
  enum class Role { InScene, PrefabRoot, InPrefab };

  EntityReader(Sources& sources, Resolved& into, Diagnostics& diagnostics);

  void read(JsonMember entity, Role role, Placeables::Brought brought);

 private:
  struct Keys {
    std::optional<JsonValue> components;
    std::optional<JsonValue> overrides;
    std::optional<JsonValue> renamed_from;
    Placing placing;
  };

  struct Override {
    std::uint32_t row;  // in what is brought
    JsonMember written;
  };

  Keys read_keys(JsonValue entity, Role role);
  void read_parent(JsonValue value, Placing& placing);
  void read_section(JsonValue value, Placing& placing);
  void add_alone(std::string_view id, Keys& keys, bool has_id, bool has_from);
  void add_instance(std::string_view id, const Keys& keys, const Placeable& placeable);
  void find_overrides(JsonValue overrides, const Placeable& placeable);
  void finish_own(const Keys& keys, bool has_from, EntityDraft& draft, Placing& placing);

  const Vocabulary& vocabulary_;
  const BakeTarget& target_;
  const Limits& limits_;
  Resolved& into_;
  Diagnostics& diagnostics_;
  ComponentReader components_;
  Instancer instancer_;
  HintBudget hints_;
  EntityDraft draft_;
  std::vector<Override> overrides_;  // of the instance in hand, by row
  std::vector<std::uint32_t> removed_;
};

}  // namespace kiln::baker
