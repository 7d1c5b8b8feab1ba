// A model as the importer leaves it: checked, free of parser types, and with its bytes still where the files had them.
// Every index in it is in range, and every number is finite.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "import/raw_material.hpp"
#include "import/raw_mesh.hpp"
#include "kiln/math.hpp"

namespace kiln::baker {

struct RawTransform {
  Vec3 position{0, 0, 0};
  Quat rotation;  // of unit length
  Vec3 scale{1, 1, 1};
};

struct RawNode {
  std::string name;
  std::string kiln_id;       // empty, or a valid id that no other node has
  std::int32_t parent = -1;  // always an earlier node
  bool in_scene = false;     // whether the default scene has it; if so, it has the parent too
  RawTransform transform;
  std::int32_t mesh = -1;
  std::uint32_t index = 0;  // in the file
  bool has_extras = false;  // besides kiln_id
};

struct RawModel {
  std::vector<RawNode> nodes;  // depth first, in file order, the default scene's first
  std::vector<RawMesh> meshes;
  std::vector<RawMaterial> materials;
  std::vector<std::optional<RawImage>> images;  // absent where no material uses one
};

}  // namespace kiln::baker
