// What the runtime's culling has left in view, as instanced draws and the arrays that their shaders read. It calls no
// graphics API.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "kiln/components.hpp"
#include "kiln/world.hpp"
#include "render/gpu_assets.hpp"

namespace kiln::view {

// The rows of an affine matrix, whose result counts from the eye.
using MatrixRows = std::array<Vec4, 3>;

// As in shaders/blocks.glsl.
struct InstanceData {
  MatrixRows place;
  Vec4 tint{1};
  std::uint32_t first_joint = 0;
  std::uint32_t joint_count = 0;  // zero unless it is skinned
  std::uint32_t first_morph_weight = 0;
  std::uint32_t is_selected = 0;
};

// All that the instances of one draw share. Draws are in this order, which puts the dearest changes of state first.
struct DrawState {
  bool is_blended = false;
  // Hashes, not addresses, so that of two surfaces in one plane the same is on top in every run.
  std::uint64_t material_key = 0;
  std::uint64_t mesh_key = 0;
  const GpuMaterial* material = nullptr;
  const GpuPrimitive* primitive = nullptr;
  std::uint8_t lod = 0;
  bool is_mirrored = false;
  bool is_skinned = false;

  friend auto operator<=>(const DrawState&, const DrawState&) = default;
};

struct Draw {
  DrawState state;
  std::uint32_t first = 0;  // in DrawList::order
  std::uint32_t count = 0;
};

class DrawList {
 public:
  // After the frame's systems have run. It keeps its memory from frame to frame.
  void gather(World& world, const GpuAssets& assets, Vec3 eye, Entity selected);

  std::vector<Draw> draws;           // the opaque ones, and then the blended ones from far to near
  std::vector<std::uint32_t> order;  // each draw's instances
  std::vector<InstanceData> instances;
  std::vector<Entity> entities;  // one for each instance
  std::vector<MatrixRows> joints;
  std::vector<float> morph_weights;
  std::uint64_t triangles = 0;

 private:
  // One primitive of one instance.
  struct Piece {
    DrawState state;
    float distance = 0;  // zero unless it is blended
    std::uint32_t instance = 0;
  };

  void add_skin(InstanceData& instance, const World& world, const Skinned& skin, Vec3 eye);
  void add_morph_weights(InstanceData& instance, const GpuMesh& mesh, std::span<const MorphWeight> weights);
  void join_pieces();

  Query in_view_;
  std::vector<Piece> pieces_;
  std::unordered_map<std::uint32_t, std::uint32_t> first_joints_;  // by the index of a rig's entity
};

}  // namespace kiln::view
