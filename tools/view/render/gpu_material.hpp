// A kiln::Material on the GPU: a uniform block, and a sampler for each texture slot.
#pragma once

#include <array>

#include "kiln/function_ref.hpp"
#include "kiln/materials.hpp"
#include "render/bindings.hpp"
#include "render/gl_object.hpp"
#include "render/gpu_texture.hpp"

namespace kiln::view {

class GpuMaterial {
 public:
  // Material() is glTF's default one.
  explicit GpuMaterial(Material material);

  bool is_blended() const { return is_blended_; }

  // Images are looked up at each use, so one that is reloaded needs no new material. A slot without its texture has
  // only its factor.
  void bind(FunctionRef<const GpuTexture*(Asset)> texture_of) const;

 private:
  GlBuffer block_;
  std::array<Asset, kMaterialUnits> images_;
  std::array<GlSampler, kMaterialUnits> samplers_;
  bool is_blended_;
  bool is_double_sided_;
};

}  // namespace kiln::view
