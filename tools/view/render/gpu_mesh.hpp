// A kiln::Mesh on the GPU. Its vertices and indices go up as they were baked, whether or not they are quantised.
#pragma once

#include <cstdint>
#include <vector>

#include "kiln/meshes.hpp"
#include "render/gl_object.hpp"

namespace kiln::view {

class GpuPrimitive {
 public:
  GpuPrimitive(Mesh mesh, MeshPrimitive primitive);

  // May be empty at a coarse level.
  IndexRange range(std::size_t lod) const { return lods_[lod < lods_.size() ? lod : lods_.size() - 1]; }
  bool has_morphs() const { return morph_target_count_ != 0; }
  bool has_triangles() const { return mode_ == GL_TRIANGLES; }

  // With the current program, which has shaders/mesh.vert.
  void draw(std::size_t lod, std::uint32_t instances) const;

 private:
  void bind_attributes(MeshPrimitive primitive) const;
  void upload_morphs(MeshPrimitive primitive);

  GlVertexArray layout_;
  GlBuffer vertices_;
  GlBuffer indices_;
  GlBuffer morph_targets_;
  GlBuffer morph_offsets_;
  GLuint morph_target_count_ = 0;
  GLenum mode_;
  bool has_wide_indices_;
  std::vector<IndexRange> lods_;
  Vec3 position_offset_;
  Vec3 position_scale_;
};

struct GpuMesh {
  // The mesh must have passed check_mesh().
  GpuMesh(Mesh mesh, std::uint64_t sort_key);

  std::uint64_t key;  // for sorting draws
  std::vector<GpuPrimitive> primitives;
  std::vector<float> rest_weights;
  std::uint64_t joints_needed = 0;
};

// Sets what the vertex shader reads for an attribute that a primitive lacks.
void set_missing_attributes();

}  // namespace kiln::view
