#include "init/starter_files.hpp"

namespace kiln::cli {
namespace {

constexpr StarterFile kNewProject = {"kiln.json", R"({
  "$schema": "./generated/kiln.schema.json",
  "kiln": 1,
  "schemas": ["**/*.fbs"],
  "bake": ["**/*.scene.json", "**/*.prefab.json"]
}
)"};

constexpr StarterFile kProjectOfScenes = {"kiln.json", R"({
  "$schema": "./generated/kiln.schema.json",
  "kiln": 1
}
)"};

// A folder's models are baked until it has a kiln.json, and then only if that says so.
constexpr StarterFile kProjectOfModels = {"kiln.json", R"({
  "$schema": "./generated/kiln.schema.json",
  "kiln": 1,
  "bake": ["**/*"]
}
)"};

constexpr StarterFile kExampleSchema = {
    "game.fbs",
    R"(// The game's own components and blobs. The baker reads this file each time it runs.
// After a change, `kiln generate . -o generated` updates the C++ header and what editors know.
include "kiln.fbs";

namespace game;

enum Side : ubyte { Ally, Neutral, Enemy }

/// How much an entity can take. Editors show comments that have three slashes.
table Health (component, enableable) {
  /// Hit points.
  hp: float = 100 (min: "0");
  armor: int;
}

/// Whose side an entity is on.
table Team (component) {
  side: Side = Neutral;
}

/// What an entity leaves behind.
table Drops (component) {
  loot: kiln.Asset (asset: "Loot");
}

// A component has a fixed size. Strings and lists go in a blob, which entities share.
table Item {
  name: string;
  count: uint = 1;
}

/// A list of things to pick up.
table Loot (blob) {
  items: [Item];
}
)"};

constexpr StarterFile kExampleBlob = {"loot/guard.blob.json", R"({
  "$schema": "../generated/blob.schema.json",
  "kiln": 1,
  "type": "Loot",
  "value": {
    "items": [{"name": "coin", "count": 3}, {"name": "gate key"}]
  }
}
)"};

constexpr StarterFile kExamplePrefab = {"prefabs/guard.prefab.json", R"({
  "$schema": "../generated/prefab.schema.json",
  "kiln": 1,
  "components": {
    "Drops": {"loot": "loot/guard.blob.json"},
    "Health": {"hp": 30, "armor": 2},
    "Team": {"side": "Enemy"}
  },
  "entities": {
    "shield": {
      "components": {
        "Health": {"hp": 10},
        "Transform": {"position": [0, 1, 0.5]}
      }
    }
  }
}
)"};

constexpr StarterFile kExampleScene = {"scenes/main.scene.json", R"({
  "$schema": "../generated/scene.schema.json",
  "kiln": 1,
  "entities": {
    "captain": {
      "from": "prefabs/guard.prefab.json",
      "components": {
        "Health": {"hp": 90},
        "Transform": {"position": [0, 0, 4], "euler": [0, 180, 0]}
      },
      "overrides": {
        "shield": {
          "Health": {"hp": 40}
        }
      }
    },
    "scout": {
      "from": "prefabs/guard.prefab.json",
      "components": {
        "Velocity": {"linear": [2, 0, 0]}
      }
    }
  }
}
)"};

// With a full name, because the folder's own schemas may have a Velocity too.
constexpr StarterFile kPlainScene = {"scenes/main.scene.json", R"({
  "$schema": "../generated/scene.schema.json",
  "kiln": 1,
  "entities": {
    "scout": {
      "components": {
        "kiln.Velocity": {"linear": [2, 0, 0]}
      }
    }
  }
}
)"};

}  // namespace

std::vector<StarterFile> starter_sources(Holdings holdings) {
  switch (holdings) {
    case Holdings::Nothing:
      return {kNewProject, kExampleSchema, kExampleScene, kExamplePrefab, kExampleBlob};
    case Holdings::Parts:
      return {kProjectOfScenes, kPlainScene};
    case Holdings::Scenes:
      return {kProjectOfScenes};
    case Holdings::Models:
      return {kProjectOfModels};
    case Holdings::Project:
      break;
  }
  return {};
}

StarterFile git_ignore_file() {
  return {".gitignore", "/baked/\n"};
}

StarterFile editor_settings_file() {
  return {".vscode/settings.json", R"({
  "json.schemas": [
    {"fileMatch": ["*.blob.json"], "url": "./generated/blob.schema.json"},
    {"fileMatch": ["kiln.json"], "url": "./generated/kiln.schema.json"},
    {"fileMatch": ["*.layer.json"], "url": "./generated/layer.schema.json"},
    {"fileMatch": ["*.prefab.json"], "url": "./generated/prefab.schema.json"},
    {"fileMatch": ["*.scene.json"], "url": "./generated/scene.schema.json"}
  ]
}
)"};
}

}  // namespace kiln::cli
