#include "projects/open_world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <random>
#include <string>

#include "projects/source_files.hpp"

namespace kiln::bench {
namespace {

constexpr std::size_t kCellsInLayer = 10;

// A guard, a tree and a post are two entities each. Only a guard and its sword move.
constexpr std::array<std::string_view, 15> kScattered = {
    "guard.prefab.json", "post.prefab.json", "chest.prefab.json", "oak.gltf",  "pine.gltf",
    "pine.gltf",         "rock.gltf",        "rock.gltf",         "bush.gltf", "bush.gltf",
    "grass.gltf",        "grass.gltf",       "grass.gltf",        "wall.gltf", "boulder.gltf"};

void write_scattered_kinds(const std::filesystem::path& project) {
  std::size_t number = 0;
  for (const std::string name :
       {"guard", "sword", "post", "chest", "oak", "pine", "rock", "bush", "grass", "wall", "boulder"}) {
    write_model(project / name, number++, name == "oak" || name == "pine");
  }
  write_source(project / "guard.prefab.json", R"({"kiln": 1, "from": "guard.gltf", "static": false,
  "components": {"Health": {"armor": 2}, "Velocity": {"linear": [0.5, 0, 0.25], "angular": [0, 1, 0]}},
  "entities": {"sword": {"from": "sword.gltf", "components": {"Transform": {"position": [0.5, 1, 0]}}}}})");
  write_source(project / "post.prefab.json", R"({"kiln": 1, "from": "post.gltf",
  "entities": {"lamp": {"components": {"Light": {"range": 8}, "Transform": {"position": [0, 3, 0]}}}}})");
  write_source(project / "chest.prefab.json", R"({"kiln": 1, "from": "chest.gltf",
  "components": {"Drops": {"loot": "chest.blob.json"}, "Health": {}}})");
  write_source(project / "chest.blob.json", R"({"kiln": 1, "type": "Loot", "value": {"items": [{"name": "rope"}]}})");
}

void append_cell(std::string& text, std::size_t x, std::size_t z, std::size_t turns) {
  constexpr auto kMetres = static_cast<std::size_t>(OpenWorld::kCellSize);
  std::mt19937 random(x << 16U | z);
  for (std::size_t instance = 0; instance < turns * kScattered.size(); ++instance) {
    const std::size_t spot = random();
    const std::size_t detail = random();
    fmt::format_to(std::back_inserter(text),
                   R"("{}_{}_{}": {{"from": "{}", "components": {{"Transform": )"
                   R"({{"position": [{}.{}, {}.{}, {}.{}], "euler": [0, {}, 0]}}}}}},)"
                   "\n",
                   x, z, instance, kScattered[instance % kScattered.size()], x * kMetres + spot % kMetres,
                   spot / 64 % 10, spot / 640 % 8, spot / 5120 % 10, z * kMetres + detail % kMetres, detail / 64 % 10,
                   detail / 640 % 360);
  }
}

}  // namespace

OpenWorld OpenWorld::of_about(std::size_t entities) {
  const auto side = std::max<std::size_t>(20, std::lround(std::sqrt(static_cast<double>(entities) / 1000)));
  return {side, std::max<std::size_t>(1, entities / (side * side * kEntitiesInTurn))};
}

void OpenWorld::write(const std::filesystem::path& project) const {
  write_settings(project, fmt::format(R"("bake": ["{}"])", kScene));
  write_scattered_kinds(project);
  write_source(
      project / kScene,
      fmt::format(R"({{"kiln": 1, "cell_size": {}, "relative_cells": {}, "static": true, "include": ["layers/*"]}})",
                  kCellSize, has_relative_cells));
  for (std::size_t z = 0; z < side; ++z) {
    for (std::size_t first = 0; first < side; first += kCellsInLayer) {
      std::string text = "{\"kiln\": 1, \"entities\": {\n";
      for (std::size_t x = first; x < std::min(side, first + kCellsInLayer); ++x) append_cell(text, x, z, turns);
      text.replace(text.size() - 2, 1, "}}");
      write_source(project / fmt::format("layers/{}_{}.layer.json", first, z), text);
    }
  }
}

}  // namespace kiln::bench
