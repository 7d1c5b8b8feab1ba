// Reads the components in a glTF node's extras, and keeps the other keys as text. Modelling tools can type little but
// numbers and strings, so besides `"Health": {"hp": 5}` it takes that object as a string, and `"Health.hp": 5`.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "kiln/components.hpp"
#include "resolve/component_reader.hpp"

namespace kiln::baker {

class ExtrasReader {
 public:
  ExtrasReader(const Vocabulary& vocabulary, const Limits& limits, ComponentReader& components,
               Diagnostics& diagnostics);

  void read(JsonValue extras, EntityDraft& draft, Placing& placing);

 private:
  // What a key sets: a component, or the field of it that `path` leads to.
  struct Meaning {
    const ComponentSchema* component = nullptr;
    std::string_view path;
  };

  std::optional<JsonDocument> parse_in_place_of(JsonValue where, std::string_view json);
  std::optional<JsonDocument> json_in(JsonValue value);
  void read_members(JsonValue object, EntityDraft& draft, Placing& placing);
  Meaning meaning_of(JsonMember extra);
  const ComponentSchema* find_component(std::string_view name, bool may_be_respelled, JsonValue key);
  void read_whole(const ComponentSchema& component, JsonMember extra, EntityDraft& draft);
  void read_flat(const Meaning& meaning, JsonMember extra, EntityDraft& draft);
  void merge_text(const ComponentSchema& component, std::string_view json, JsonMember extra, EntityDraft& draft);
  void keep_as_text(std::string_view key, JsonValue value);
  void warn_if_near(JsonValue key);

  const Vocabulary& vocabulary_;
  const Limits& limits_;
  ComponentReader& components_;
  Diagnostics& diagnostics_;
  std::vector<std::string_view> names_;            // of the components that people may write
  std::set<std::string, std::less<>> plain_keys_;  // that have been checked for near misses
  std::vector<Extras> texts_;                      // of the node in hand
};

}  // namespace kiln::baker
