// A small glTF model as plain values, from which a test gets both a file and the poses to expect.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "support/test_project.hpp"

namespace kiln::test {

struct NodeDraft {
  std::string name;
  int parent = -1;  // an earlier node
  glm::dvec3 position = {0, 0, 0};
  glm::dvec4 rotation = {0, 0, 0, 1};
  glm::dvec3 scale = {1, 1, 1};
  int mesh = -1;
  std::vector<double> weights;
};

// Each three vertices are a triangle. A node whose mesh has joints gets the model's skin.
struct MeshDraft {
  std::vector<glm::vec3> positions;
  std::vector<std::array<std::uint16_t, 4>> joints;
  std::vector<glm::vec4> weights;
  std::vector<std::vector<glm::vec3>> morphs;
};

struct TrackDraft {
  int node = 0;
  std::string path;
  std::vector<float> times;
  std::vector<float> values;
  std::string interpolation = "LINEAR";
};

struct ClipDraft {
  std::string name;
  std::vector<TrackDraft> tracks;
};

struct ModelDraft {
  std::vector<NodeDraft> nodes;
  std::vector<ClipDraft> clips;
  std::vector<MeshDraft> meshes;
  std::vector<int> joints;  // bound where they are at rest
};

// Writes NAME.gltf and NAME.bin.
void write_model(const TestProject& project, std::string_view name, const ModelDraft& model);

// The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0).
MeshDraft triangle_mesh();

// A square from -1 to 1 in X and Y, with ripples in Z that levels of detail flatten.
MeshDraft rippled_mesh();

// "Rig" holds the skinned and morphed "body", and the joints hips > spine > arm > hand > finger, spine > head, and
// hips > tail0 to tail4. The mesh "hat" hangs from the head. The clips "STEP", "LINEAR" and "CUBICSPLINE" throw every
// joint and weight about for two seconds, with even scales.
ModelDraft puppet_model();

}  // namespace kiln::test
