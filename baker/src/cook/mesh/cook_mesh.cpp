#include "cook/mesh/cook_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "cook/mesh/joint_weights.hpp"
#include "cook/mesh/lods.hpp"
#include "cook/mesh/mesh_bounds.hpp"
#include "cook/mesh/normals.hpp"
#include "cook/mesh/pack_primitive.hpp"
#include "cook/mesh/quantize.hpp"
#include "cook/mesh/read_geometry.hpp"
#include "cook/mesh/tangents.hpp"
#include "cook/mesh/vertex_order.hpp"

namespace kiln::baker {
namespace {

Error too_many_bytes() {
  return {ErrorCode::Limit, "its vertices and indices take more than 1 GiB; split it into several meshes"};
}

std::uint64_t packed_size(const MeshPrimitive::Draft& primitive) {
  std::uint64_t size = primitive.vertices.size() + primitive.indices.size();
  for (const MorphedAttribute::Draft& morph : primitive.morphs) size += morph.offsets.size() * sizeof(float);
  return size;
}

// In every pose that weights from 0 to 1 give.
bool fits_floats(Box box, const std::vector<Box>& morphs) {
  for (const Box& offsets : morphs) box = {box.min + offsets.min, box.max + offsets.max};
  const Vec3 size = box.max - box.min;
  return std::isfinite(size.x + size.y + size.z);
}

bool has_joints(const RawPrimitive& primitive) {
  return find_attribute(primitive.attributes, "JOINTS_0") != nullptr;
}

}  // namespace

Result<Mesh::Draft> cook_mesh(const RawMesh& mesh, const MeshSettings& settings) {
  std::uint64_t size = 0;
  for (const RawPrimitive& raw : mesh.primitives) size += unwelded_size(raw);
  if (size > kMaxMeshBytes) return too_many_bytes();

  std::vector<Geometry> primitives;
  primitives.reserve(mesh.primitives.size());
  for (const RawPrimitive& raw : mesh.primitives) primitives.push_back(read_geometry(raw, settings.scale));
  Mesh::Draft cooked{.morph_names = mesh.morph_names,
                     .morph_weights = mesh.morph_weights,
                     .morph_bounds = morph_bounds(primitives, mesh.morph_names.size())};
  Box bounds = vertex_bounds(primitives, {});
  if (!fits_floats(bounds, cooked.morph_bounds)) return Error{ErrorCode::Limit, "it is too large for floats"};

  const PositionGrid grid = settings.quantize ? PositionGrid{bounds.min, bounds.max - bounds.min} : PositionGrid{};
  const bool is_skinned = std::ranges::any_of(mesh.primitives, has_joints);
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    Geometry& geometry = primitives[i];
    const std::int32_t uv_set = mesh.primitives[i].tangent_uv_set;
    complete_normals(geometry);
    if (uv_set >= 0) add_tangents(geometry, uv_set);
    if (settings.tangents) add_tangents(geometry, 0);
    if (is_skinned) normalize_weights(geometry, settings.quantize);
    if (settings.quantize) quantize(geometry, grid);
    weld_and_order(geometry);
  }
  if (settings.quantize) bounds = vertex_bounds(primitives, grid);

  cooked.bounds_min = bounds.min;
  cooked.bounds_max = bounds.max;
  cooked.position_offset = grid.offset;
  cooked.position_scale = grid.scale;
  cooked.joint_bounds = joint_bounds(primitives, grid);
  cooked.lod_errors = add_lods(primitives, grid, settings.lods);

  size = 0;
  for (Geometry& geometry : primitives) {
    size += packed_size(cooked.primitives.emplace_back(pack_primitive(std::move(geometry), cooked.lod_errors.size())));
    if (size > kMaxMeshBytes) return too_many_bytes();
  }
  return cooked;
}

}  // namespace kiln::baker
