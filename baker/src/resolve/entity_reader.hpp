// Turns the members of an "entities" object into rows, expanding each "from".
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "resolve/component_reader.hpp"

namespace kiln::baker {

// What every "from" among some entities names. They are found first, and all at once, so that the files are cooked in
// parallel and the expanded size is known before anything is expanded.
class Placeables {
 public:
  Placeables(std::span<const JsonMember> entities, Sources& sources);

  std::uint64_t expanded_count() const { return expanded_count_; }

  // Reports what is wrong with it. Null if it brings nothing.
  const Resolved* find(JsonValue from, Diagnostics& diagnostics) const;

 private:
  struct Entry {
    FoundFile file;
    std::string part;
    const Placeable* placeable = nullptr;
    std::uint64_t uses = 0;
  };

  std::unordered_map<std::string_view, Entry> entries_;
  std::uint64_t expanded_count_ = 0;
};

class EntityReader {
 public:
  EntityReader(const Placeables& placeables, Sources& sources, Resolved& into, Diagnostics& diagnostics);

  void read(JsonMember entity);

 private:
  struct Keys {
    std::optional<JsonValue> from;
    std::optional<JsonValue> components;
    Placing placing;
  };

  bool check_id(JsonValue key);
  Keys read_keys(JsonValue entity);
  void read_parent(JsonValue value, Placing& placing);
  void read_section(JsonValue value, Placing& placing);
  void append_inner(std::string_view instance, const Resolved& brought, const Placing& outer);

  const Placeables& placeables_;
  const Vocabulary& vocabulary_;
  Resolved& into_;
  Diagnostics& diagnostics_;
  ComponentReader components_;
  std::unordered_set<const Resolved*> adopted_;
  EntityDraft draft_;
  std::string id_;
};

}  // namespace kiln::baker
