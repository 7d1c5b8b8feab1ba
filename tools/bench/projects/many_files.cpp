#include "projects/many_files.hpp"

#include <fmt/core.h>

#include <string>

#include "projects/source_files.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kAreaModels = 6;  // and as many blobs
constexpr std::size_t kAreaPrefabs = 18;
constexpr std::size_t kAreaLayers = 7;
constexpr std::size_t kAreaLayerInstances = 20;

std::string area_folder(std::size_t area) {
  return fmt::format("regions/r{:02}/area{:03}", area / 10, area);
}

std::string prop_path(std::size_t area, std::size_t prop) {
  return fmt::format("{}/prefabs/prop{:02}.prefab.json", area_folder(area), prop);
}

// The first ones each place a model and name a blob. The others are variants of those, with another as a child.
std::string prop_text(std::size_t area, std::size_t prop, std::size_t hp) {
  if (prop < kAreaModels) {
    return fmt::format(R"({{
  "kiln": 1,
  "from": "{0}/models/model{1}.gltf",
  "components": {{
    "Drops": {{"loot": "{0}/loot/table{1}.blob.json"}},
    "Health": {{"hp": {2}}}
  }}
}}
)",
                       area_folder(area), prop, hp);
  }
  return fmt::format(R"({{
  "kiln": 1,
  "from": "{0}",
  "components": {{
    "Health": {{"hp": {1}, "armor": {2}}}
  }},
  "entities": {{
    "trim{2}": {{"from": "{3}"}}
  }}
}}
)",
                     prop_path(area, prop - kAreaModels), hp, prop, prop_path(area, (prop + 1) % kAreaModels));
}

std::string area_layer_text(std::size_t area, std::size_t layer) {
  std::string text = "{\n  \"kiln\": 1,\n  \"entities\": {";
  for (std::size_t instance = 0; instance < kAreaLayerInstances; ++instance) {
    // Some come from the first area, as those of a shared kit would.
    const std::string prefab = prop_path(instance % 10 == 0 ? 0 : area, (layer + instance) % kAreaModels);
    text += fmt::format(R"({}
    "l{}_{:02}": {{
      "from": "{}",
      "components": {{
        "Transform": {{"position": [{}, 0, {}]}}
      }}
    }})",
                        instance == 0 ? "" : ",", layer, instance,
                        instance < 12 ? prefab : prop_path(area, kAreaModels + (layer + instance) % 12), instance * 6,
                        layer * 16);
  }
  return text + "\n  }\n}\n";
}

void write_area(const std::filesystem::path& project, std::size_t area) {
  const std::filesystem::path folder = project / area_folder(area);
  write_source(folder / "area.scene.json",
               fmt::format(R"({{"kiln": 1, "cell_size": 64, "include": ["{}/layers/*.layer.json"], "entities": {{}}}})",
                           area_folder(area)));
  for (std::size_t layer = 0; layer < kAreaLayers; ++layer) {
    write_source(folder / fmt::format("layers/part{}.layer.json", layer), area_layer_text(area, layer));
  }
  for (std::size_t prop = 0; prop < kAreaPrefabs; ++prop) {
    write_source(project / prop_path(area, prop), prop_text(area, prop, 10));
  }
  for (std::size_t model = 0; model < kAreaModels; ++model) {
    const std::size_t number = area * kAreaModels + model;
    write_model(folder / fmt::format("models/model{}", model), number, model % 2 == 1);
    write_source(
        folder / fmt::format("loot/table{}.blob.json", model),
        fmt::format(R"({{"kiln": 1, "type": "Loot", "value": {{"items": [{{"name": "item {}"}}]}}}})", number));
  }
}

}  // namespace

void write_areas(const std::filesystem::path& project, std::size_t areas) {
  write_settings(project, R"("import": [{"match": "regions/**", "quantize": true, "textures": "bc"}])");
  for (std::size_t area = 0; area < areas; ++area) write_area(project, area);
}

void edit_area(const std::filesystem::path& project, std::size_t areas, std::size_t edit) {
  const std::size_t area = areas - 1 - edit % areas;
  write_source(project / prop_path(area, 1), prop_text(area, 1, 1000 + edit));
}

}  // namespace kiln::bench
