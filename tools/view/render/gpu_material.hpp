// A kiln::Material on the GPU: a uniform block, and a sampler for each texture slot.
#pragma once

#include <array>

#include "kiln/function_ref.hpp"
#include "kiln/materials.hpp"
#include "render/bindings.hpp"
#include "render/gl_object.hpp"
#include "render/gpu_texture.hpp"
#include "render/shader_variants.hpp"

namespace kiln::view {

class GpuMaterial {
 public:
  // Material() is glTF's default one. `key` is for sorting draws.
  GpuMaterial(Material material, std::uint64_t key);

  std::uint64_t key() const { return key_; }
  bool is_blended() const { return is_blended_; }

  // Images are looked up at each use, so one that is reloaded needs no new material. A slot without its texture has
  // only its factor.
  MaterialFeatures bind(FunctionRef<const GpuTexture*(Asset)> texture_of) const;

 private:
  GlBuffer block_;
  std::array<Asset, kMaterialUnits> images_;
  std::array<GlSampler, kMaterialUnits> samplers_;
  std::uint64_t key_;
  MaterialFeatures features_;
  bool is_blended_;
  bool is_double_sided_;
};

}  // namespace kiln::view
