// Draws a world with OpenGL 4.3. It reads components and blobs, and changes nothing: culling, levels of detail, joint
// matrices and mirroring are the work of kiln::builtin_systems(). docs/viewer.md is a guide to this folder.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "kiln/world.hpp"
#include "render/draw_list.hpp"
#include "render/gpu_assets.hpp"
#include "render/lighting.hpp"
#include "render/render_target.hpp"
#include "render/shader_variants.hpp"

namespace kiln::view {

struct DrawCounts {
  // In the last picture, not counting its shadow pass.
  std::uint64_t instances = 0;
  std::uint64_t draws = 0;
  std::uint64_t triangles = 0;

  // On the GPU, with equal ones counted once.
  std::uint64_t meshes = 0;
  std::uint64_t materials = 0;
  std::uint64_t textures = 0;
};

class Renderer {
 public:
  // Before the world loads anything, with a context current. Throws std::runtime_error if the driver will not do.
  Renderer(World& world, std::function<void(std::string)> warn);

  // The world must have been culled for `eye`, and for the lighting's shadow.
  const Picture& draw(const Viewpoint& eye, const Lighting& lighting, Entity selected = {});

  // What the last picture shows at a pixel, counted from its top left. The world must not have changed since.
  Entity pick(glm::ivec2 pixel);

  DrawCounts counts() const;

 private:
  enum class Pass { Shadow, Color, Pick };

  void upload_draw_list() const;
  void upload_lighting(const Lighting& lighting) const;
  void run(Pass pass, const glm::mat4& to_clip);

  World& world_;
  GpuAssets assets_;
  ShaderVariants shaders_;
  Picture picture_;
  ShadowMap shadow_map_;
  PickTarget pick_target_;

  Viewpoint eye_;
  DrawList list_;
  GlBuffer instances_;
  GlBuffer order_;
  GlBuffer joints_;
  GlBuffer morph_weights_;
  GlBuffer pass_block_;
  GlBuffer lighting_block_;
};

}  // namespace kiln::view
