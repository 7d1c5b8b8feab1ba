// The mesh shaders, compiled for each set of features when that is first drawn. What a material does not use then costs
// nothing, and only a masked one gives up the early depth test.
#pragma once

#include <compare>
#include <map>

#include "render/gl_program.hpp"

namespace kiln::view {

struct MaterialFeatures {
  unsigned slots = 0;  // a bit for each texture unit that is bound
  bool rebuilds_z = false;
  bool is_masked = false;
  bool is_unlit = false;
  bool is_glossy = false;  // the second slot has a specular colour and glossiness

  friend auto operator<=>(const MaterialFeatures&, const MaterialFeatures&) = default;
};

struct ShaderFeatures {
  bool shades = true;  // or else it writes which instance is drawn
  bool morphs = false;
  bool skins = false;
  MaterialFeatures material;

  friend auto operator<=>(const ShaderFeatures&, const ShaderFeatures&) = default;
};

class ShaderVariants {
 public:
  const GlProgram& program_for(ShaderFeatures features);

 private:
  std::map<ShaderFeatures, GlProgram> programs_;
};

}  // namespace kiln::view
