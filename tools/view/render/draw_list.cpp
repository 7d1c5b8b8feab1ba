#include "render/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "kiln/transform.hpp"

namespace kiln::view {
namespace {

// What the entity that is drawn may have besides its mesh.
struct Looks : Aspect {
  const Tint* tint;
  const MaterialVariant* variant;
  const Skinned* skin;
  const Mirrored* mirrored;
};

template <class Columns>
MatrixRows rows_of(const Columns& matrix, Vec3 eye) {
  MatrixRows rows;
  for (int row = 0; row < 3; ++row)
    rows[row] = {matrix.x_axis[row], matrix.y_axis[row], matrix.z_axis[row], matrix.position[row] - eye[row]};
  return rows;
}

// One for each primitive; empty if the asset is a single material, or none.
std::span<const Asset> listed_materials(const World& world, Asset asset, const MaterialVariant* chosen) {
  const auto list = world.blob<MaterialList>(asset);
  for (const VariantMaterials variant : list.variants()) {
    if (chosen != nullptr && Name::of(variant.name()) == chosen->name) return variant.materials();
  }
  return list.materials();
}

float distance_to_middle(const WorldTransform& place, const LocalBounds& bounds, Vec3 eye) {
  const float distance = glm::distance(transform_point(place, (bounds.min + bounds.max) / 2.F), eye);
  return std::isnan(distance) ? 0 : distance;  // or sorting would have no order
}

}  // namespace

void DrawList::gather(World& world, const GpuAssets& assets, Vec3 eye, Entity selected) {
  instances.clear();
  entities.clear();
  joints.clear();
  morph_weights.clear();
  pieces_.clear();
  first_joints_.clear();

  world.each(in_view_, [&](Entity entity, const MeshInstance& drawn, const InView& view, const WorldTransform& place,
                           const LocalBounds& bounds, Looks looks) {
    const GpuMesh* mesh = assets.meshes().find(drawn.mesh);
    if (mesh == nullptr) return;
    const auto number = static_cast<std::uint32_t>(instances.size());
    InstanceData instance{.place = rows_of(place, eye), .is_selected = entity == selected};
    if (looks.tint != nullptr) instance.tint = looks.tint->color;
    // An override may have given the entity a mesh that its skin does not fit.
    if (looks.skin != nullptr && mesh->joints_needed != 0 && mesh->joints_needed <= looks.skin->joint_count)
      add_skin(instance, world, *looks.skin, eye);
    if (!mesh->rest_weights.empty()) add_morph_weights(instance, *mesh, world.buffer<MorphWeight>(entity));
    instances.push_back(instance);
    entities.push_back(entity);

    const GpuMaterial* single = assets.materials().find(drawn.material);
    const std::span<const Asset> listed =
        single == nullptr ? listed_materials(world, drawn.material, looks.variant) : std::span<const Asset>();
    for (std::size_t index = 0; index < mesh->primitives.size(); ++index) {
      if (mesh->primitives[index].range(view.lod).count == 0) continue;
      const GpuMaterial* material = index < listed.size() ? assets.materials().find(listed[index]) : single;
      if (material == nullptr) material = &assets.default_material();
      const bool is_blended = material->is_blended() || instance.tint.w < 1;
      pieces_.push_back({.state = {is_blended, material->key(), mesh->key, material, &mesh->primitives[index], view.lod,
                                   looks.mirrored != nullptr, instance.joint_count != 0},
                         .distance = is_blended ? distance_to_middle(place, bounds, eye) : 0,
                         .instance = number});
    }
  });
  join_pieces();
}

// A JointMatrix leads to the world, so the shader ignores a skinned instance's own place.
void DrawList::add_skin(InstanceData& instance, const World& world, const Skinned& skin, Vec3 eye) {
  const std::span<const JointMatrix> matrices = world.buffer<JointMatrix>(skin.rig);
  if (std::uint64_t{skin.first_joint} + skin.joint_count > matrices.size()) return;
  const auto [rig, is_new] = first_joints_.try_emplace(skin.rig.index, joints.size());
  if (is_new) {
    for (const JointMatrix& matrix : matrices) joints.push_back(rows_of(matrix, eye));
  }
  instance.first_joint = rig->second + skin.first_joint;
  instance.joint_count = skin.joint_count;
}

void DrawList::add_morph_weights(InstanceData& instance, const GpuMesh& mesh, std::span<const MorphWeight> weights) {
  instance.first_morph_weight = static_cast<std::uint32_t>(morph_weights.size());
  for (std::size_t target = 0; target < mesh.rest_weights.size(); ++target)
    morph_weights.push_back(target < weights.size() ? weights[target].weight : mesh.rest_weights[target]);
}

void DrawList::join_pieces() {
  // Stable, so that the blended primitives of one mesh keep the order that their artist gave them.
  std::ranges::stable_sort(pieces_, [](const Piece& one, const Piece& other) {
    return one.state.is_blended && other.state.is_blended ? one.distance > other.distance : one.state < other.state;
  });
  draws.clear();
  order.clear();
  triangles = 0;
  for (const Piece& piece : pieces_) {
    if (draws.empty() || draws.back().state != piece.state)
      draws.push_back({.state = piece.state, .first = static_cast<std::uint32_t>(order.size())});
    ++draws.back().count;
    order.push_back(piece.instance);
    if (piece.state.primitive->has_triangles()) triangles += piece.state.primitive->range(piece.state.lod).count / 3;
  }
}

}  // namespace kiln::view
