// A model as the importer leaves it: checked, free of parser types, and with its bytes still where the files had them.
// Every index in it is in range, and every number is finite.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "import/raw_material.hpp"
#include "import/raw_mesh.hpp"
#include "kiln/clips.hpp"
#include "kiln/components.hpp"

namespace kiln::baker {

struct RawNode {
  std::string name;
  std::string kiln_id;       // empty, or a valid id that no other node has
  std::int32_t parent = -1;  // always an earlier node
  bool in_scene = false;     // whether the default scene has it; if so, it has the parent too
  Transform transform;
  std::int32_t mesh = -1;
  std::int32_t skin = -1;            // only with a mesh that has joints, all of which the skin has
  std::vector<float> weights;        // one for each of the mesh's morph targets
  std::vector<Transform> instances;  // if any, the mesh is drawn at these, in the node's space, and not at the node
  std::optional<Camera> camera;
  std::optional<Light> light;
  std::uint32_t index = 0;  // in the file
  bool has_extras = false;  // besides kiln_id
};

// Here and below, nodes go by their positions in RawModel::nodes.
struct RawScene {
  std::string name;
  std::vector<std::uint32_t> roots;
};

struct RawSkin {
  std::string name;
  std::vector<std::uint32_t> joints;
  std::vector<WorldTransform> inverse_binds;  // one for each joint
};

struct RawTrack {
  std::uint32_t node = 0;
  TrackPath path = TrackPath::Position;
  Interpolation interpolation = Interpolation::Linear;
  std::uint32_t width = 0;  // the numbers in one value
  RawArray times;           // floats, of which none is less than the one before
  RawArray values;          // `width` numbers for each time, or three times as many if it is cubic
};

struct RawClip {
  std::string name;
  float duration = 0;
  std::vector<RawTrack> tracks;  // each node and path once
};

struct RawModel {
  std::vector<RawNode> nodes;  // depth first, in file order, the default scene's first
  std::vector<RawScene> scenes;
  std::vector<RawSkin> skins;
  std::vector<RawClip> clips;
  std::vector<std::string> variants;
  std::vector<RawMesh> meshes;
  std::vector<RawMaterial> materials;
  std::vector<std::optional<RawImage>> images;  // absent where no material uses one
};

}  // namespace kiln::baker
