// A kiln::Image on the GPU, with its mips, and swizzled so that each value is in the channel where glTF has it.
#pragma once

#include "kiln/materials.hpp"
#include "kiln/result.hpp"
#include "render/gl_object.hpp"

namespace kiln::view {

struct GpuTexture {
  GlTexture texture;
  bool lacks_z = false;
};

// An error for what this GPU cannot sample, or the viewer cannot decode.
Result<GpuTexture> upload_image(Image image);

}  // namespace kiln::view
