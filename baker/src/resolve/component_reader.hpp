// Merges the "components" that somebody wrote into an entity, and notes what their fields name.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/components.hpp"
#include "resolve/sources.hpp"
#include "schema/read_value.hpp"

namespace kiln::baker {

class ComponentReader final : References {
 public:
  // References, names and assets are added to `into`.
  ComponentReader(Sources& sources, Resolved& into, Diagnostics& diagnostics);

  // Field by field; null removes a component, and a buffer is replaced whole.
  void merge(JsonValue components, EntityDraft& draft);

  // Adds what the draft's components require.
  void complete(EntityDraft& draft) const;

  // The position in Resolved::references of the id in `text`.
  std::uint32_t add_reference(JsonValue text);

 private:
  void merge_value(const ComponentSchema& component, JsonValue value, EntityDraft& draft);
  void replace_buffer(const ComponentSchema& component, JsonValue value, EntityDraft& draft);
  void read_enabled(JsonValue value, EntityDraft::Part& part);
  void derive_bounds(EntityDraft& draft) const;
  bool refuse_derived(const ComponentSchema& component, JsonValue key);
  const CookedAsset* find_asset(JsonValue text);

  Entity entity(JsonValue text) override;
  Link link(JsonValue text) override;
  Asset asset(JsonValue text, std::string_view type) override;
  Name name(JsonValue text) override;

  Sources& sources_;
  const Vocabulary& vocabulary_;
  Resolved& into_;
  Diagnostics& diagnostics_;
  FileFinder files_;
  std::map<Asset, LocalBounds> mesh_bounds_;
  std::vector<const ComponentSchema*> given_;
  std::vector<std::byte> elements_;
};

}  // namespace kiln::baker
