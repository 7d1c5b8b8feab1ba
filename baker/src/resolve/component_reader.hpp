// Merges the "components" that somebody wrote into an entity, and notes what their fields name.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/asset_finder.hpp"
#include "schema/read_value.hpp"

namespace kiln::baker {

class ComponentReader final : References {
 public:
  // References, names and assets are added to `into`.
  ComponentReader(Sources& sources, Resolved& into, Diagnostics& diagnostics);

  // Field by field; null removes a component, and a buffer is replaced whole.
  void merge(JsonValue components, EntityDraft& draft);

  // The same for an override, with its "$static" and "$enabled". Passes over "$from".
  void merge_override(JsonValue override, EntityDraft& draft, Placing& placing);

  // One component, which `written.key` stands for.
  void merge_component(const ComponentSchema& component, JsonMember written, EntityDraft& draft);

  // Adds what the draft's components require, and what follows from its mesh and its position.
  void complete(EntityDraft& draft, Placing& placing);

  // The position in Resolved::references of the id in `text`.
  std::uint32_t add_reference(JsonValue text);

  // From now on, adds the place of each reference to `places`: for values that come from more than one file.
  void keep_reference_places(std::vector<Location>& places) { reference_places_ = &places; }

  Name add_name(std::string_view text, JsonValue where);

 private:
  const ComponentSchema* find_component(JsonValue key);
  void merge_members(JsonValue components, bool is_override, EntityDraft& draft);
  void merge_buffer(const ComponentSchema& component, JsonValue value, EntityDraft& draft);
  void merge_value(const ComponentSchema& component, JsonValue value, EntityDraft& draft);
  void merge_enabled(JsonValue value, EntityDraft::Part& part);
  void check_material(JsonValue value, const EntityDraft& draft) const;
  void check_material_list(Mesh mesh, JsonValue where, const EntityDraft& draft);
  void settle_mesh(EntityDraft& draft);

  Entity entity(JsonValue text) override;
  Link link(JsonValue text) override;
  Asset asset(JsonValue text, std::string_view type) override { return assets_.find(text, type); }
  Name name(JsonValue text) override { return add_name(text.text(), text); }

  Sources& sources_;
  const Vocabulary& vocabulary_;
  Resolved& into_;
  Diagnostics& diagnostics_;
  AssetFinder assets_;
  Histories* histories_;
  std::vector<Location>* reference_places_ = nullptr;
  std::vector<std::pair<const ComponentSchema*, JsonValue>> removed_;  // since the last complete()
  std::optional<Asset> former_mesh_;                                   // likewise, if MeshInstance was written
  std::optional<JsonValue> written_mesh_;                              // likewise, if it had a mesh before
  std::optional<JsonValue> written_weights_;
  std::optional<Remainder> written_remainder_;
  std::array<std::pair<std::string, const ComponentSchema*>, 64> recent_{};  // by the name's rough_hash()
  std::vector<const ComponentSchema*> given_;
  std::vector<std::byte> elements_;
};

}  // namespace kiln::baker
