#include "inspect/inventory.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

using baker::JsonWriter;

template <class Item>
void write_list(JsonWriter& json, std::string_view key, const std::vector<Item>& items,
                void (*write_members)(JsonWriter&, const Item&)) {
  json.key(key).begin_array();
  for (const Item& item : items) {
    write_members(json.begin_object(), item);
    json.end_object();
  }
  json.end_array();
}

void write_section(JsonWriter& json, const SectionInfo& section) {
  json.key("name").string(section.name);
  json.key("file").string(section.file);
  json.key("entities").uint64(section.entity_count);
  json.key("bytes").uint64(section.size);
}

void write_archetype(JsonWriter& json, const ArchetypeUse& archetype) {
  json.key("components").begin_array();
  for (const std::string_view name : archetype.components) json.string(name);
  json.end_array();
  json.key("entities").uint64(archetype.entities);
  json.key("chunks").uint64(archetype.chunks);
  json.key("chunk_use").number(archetype.chunk_use());
  json.key("bytes").uint64(archetype.bytes);
  json.key("bytes_per_entity").number(archetype.bytes_per_entity());
}

void write_scene(JsonWriter& json, const SceneInventory& scene) {
  json.key("name").string(scene.name);
  json.key("entities").uint64(scene.entities);
  json.key("bytes").uint64(scene.bytes);
  write_list(json, "sections", scene.sections, write_section);
  write_list(json, "archetypes", scene.archetypes, write_archetype);
}

void write_asset_type(JsonWriter& json, const AssetUse& use) {
  json.key("type").string(use.type);
  json.key("assets").uint64(use.assets);
  json.key("files").uint64(use.files);
  json.key("bytes").uint64(use.bytes);
  json.key("bytes_saved").uint64(use.bytes_saved);
}

void write_asset(JsonWriter& json, const AssetInfo& asset) {
  json.key("path").string(asset.path);
  json.key("type").string(asset.type);
  json.key("file").string(asset.file);
  json.key("bytes").uint64(asset.size);
}

void write_totals(JsonWriter& json, const Totals& totals) {
  json.key("totals").begin_object();
  json.key("scenes").uint64(totals.scenes);
  json.key("sections").uint64(totals.sections);
  json.key("entities").uint64(totals.entities);
  json.key("assets").uint64(totals.assets);
  json.key("files").uint64(totals.files);
  json.key("bytes").uint64(totals.bytes);
  json.end_object();
}

}  // namespace

std::string to_json(const Inventory& inventory) {
  std::string text;
  JsonWriter json(text);
  json.begin_object();
  json.key("id").string(inventory.id.hex());
  write_list(json, "scenes", inventory.scenes, write_scene);
  write_list(json, "asset_types", inventory.asset_types, write_asset_type);
  write_list(json, "assets", inventory.assets, write_asset);
  write_totals(json, inventory.totals);
  json.end_object();
  return text + "\n";
}

std::string to_json(const PatchInventory& patch) {
  std::string text;
  JsonWriter json(text);
  json.begin_object();
  json.key("id").string(patch.id.hex());
  json.key("base").string(patch.base.hex());
  json.end_object();
  return text + "\n";
}

}  // namespace kiln::cli
