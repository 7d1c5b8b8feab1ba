#include "projects/layered_world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>

#include "projects/source_files.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kCellsInRow = 32;

// Instances take turns among these, which bring eight entities between them.
constexpr std::array<std::string_view, 5> kPlaced = {"prefabs/guard.prefab.json", "models/rock.gltf",
                                                     "models/tree.gltf", "prefabs/post.prefab.json",
                                                     "prefabs/chest.prefab.json"};
constexpr std::size_t kEntitiesInTurn = 8;

struct LayerEdit {
  std::size_t first_hp = 50;
  std::string added_id;
};

std::size_t layers_in(const LayeredWorld& world) {
  return std::clamp<std::size_t>(world.entities / 4000, 2, 250);
}

void write_placeables(const std::filesystem::path& project) {
  std::size_t number = 0;
  for (const std::string name : {"rock", "tree", "post", "chest", "guard", "sword"}) {
    write_model(project / "models" / name, number++, name == "tree");
  }
  const auto prefab = [&](std::string_view name, std::string_view body) {
    write_source(project / fmt::format("prefabs/{}.prefab.json", name), fmt::format("{{\"kiln\": 1, {}}}\n", body));
  };
  prefab("lamp", R"("components": {"Light": {"range": 8}})");
  prefab("post", R"("from": "models/post.gltf", "entities": {
  "lamp": {"from": "prefabs/lamp.prefab.json", "components": {"Transform": {"position": [0, 3, 0]}}}})");
  prefab("chest", R"("from": "models/chest.gltf", "components": {"Drops": {"loot": "chest.blob.json"}, "Health": {}})");
  prefab("guard", R"("from": "models/guard.gltf", "components": {"Guard": {}, "Health": {"armor": 2}, "Team": {}},
  "entities": {"sword": {"from": "models/sword.gltf"}})");
  write_source(project / "chest.blob.json", R"({"kiln": 1, "type": "Loot", "value": {"items": [{"name": "rope"}]}})");
}

std::string instance_id(std::size_t layer, std::size_t instance) {
  return fmt::format("l{:03}_{:05}", layer, instance);
}

// Lines that go before its Transform.
std::string guard_components(std::size_t next_layer, std::size_t instance, std::size_t hp) {
  constexpr std::string_view kIndent = "\n        ";
  const std::size_t guard = instance / kPlaced.size();
  std::string text;
  if (guard % 10 == 0) {
    text = fmt::format(R"({}"Guard": {{"reports_to": "captain", "relieves": "{}"}},)", kIndent,
                       instance_id(next_layer, instance));
  }
  return text + fmt::format(R"({0}"Health": {{"hp": {1}}},{0}"Team": {{"side": "{2}"}},)", kIndent, hp,
                            guard % 3 == 0 ? "Ally" : "Enemy");
}

// In canonical form.
std::string instance_text(const LayeredWorld& world, std::size_t layer, std::size_t instance, std::string_view id,
                          std::string_view components) {
  const std::size_t cells = 4 * layers_in(world);
  const std::size_t cell = world.split == LayeredWorld::Split::Regions ? layer * 4 + instance % 4
                                                                       : (layer + instance + instance / cells) % cells;
  const std::size_t spot = (instance * 2657 + layer * 131) % 4096;
  return fmt::format(R"(
    "{}": {{
      "from": "{}",
      "components": {{{}
        "Transform": {{"position": [{}.5, 0, {}.25], "euler": [0, {}, 0]}}
      }}
    }})",
                     id, kPlaced[instance % kPlaced.size()], components, cell % kCellsInRow * 64 + spot % 64,
                     cell / kCellsInRow * 64 + spot / 64, spot % 360);
}

void write_world_layer(const LayeredWorld& world, const std::filesystem::path& project, std::size_t layer,
                       const LayerEdit& edit = {}) {
  const std::size_t instances =
      std::max<std::size_t>(world.entities / layers_in(world) / kEntitiesInTurn, 1) * kPlaced.size();
  std::string text = "{\n  \"kiln\": 1,\n  \"entities\": {";
  if (!edit.added_id.empty()) text += instance_text(world, layer, 1, edit.added_id, "") + ",";
  for (std::size_t instance = 0; instance < instances; ++instance) {
    const std::size_t hp = instance == 0 ? edit.first_hp : 10 + instance % 90;
    const std::string components =
        instance % kPlaced.size() == 0 ? guard_components((layer + 1) % layers_in(world), instance, hp) : "";
    text += instance_text(world, layer, instance, instance_id(layer, instance), components);
    text += instance + 1 < instances ? "," : "\n  }\n}\n";
  }
  write_source(project / fmt::format("layers/l{:03}.layer.json", layer), text);
}

std::size_t layer_for(const LayeredWorld& world, std::size_t edit) {
  return (100 + edit * 37) % layers_in(world);
}

}  // namespace

void LayeredWorld::write(const std::filesystem::path& project) const {
  write_settings(project,
                 R"("bake": ["world.scene.json"], "import": [{"match": "models/**", "components": {"Solid": {}}}])");
  write_placeables(project);
  write_source(project / "world.scene.json", R"({"kiln": 1, "cell_size": 64, "include": ["layers/*.layer.json"],
  "entities": {"captain": {"components": {"Health": {}}}}})");
  for (std::size_t layer = 0; layer < layers_in(*this); ++layer) write_world_layer(*this, project, layer);
}

void LayeredWorld::change_value(const std::filesystem::path& project, std::size_t edit) const {
  write_world_layer(*this, project, layer_for(*this, edit), {.first_hp = 1000 + edit});
}

void LayeredWorld::add_entity(const std::filesystem::path& project, std::size_t edit) const {
  write_world_layer(*this, project, layer_for(*this, edit), {.added_id = fmt::format("added{}", edit)});
}

}  // namespace kiln::bench
