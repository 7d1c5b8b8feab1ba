// What the passes draw into. Each begin() binds its target, sets the viewport, and clears.
#pragma once

#include <cstdint>
#include <glm/ext/vector_int2.hpp>
#include <vector>

#include "kiln/math.hpp"
#include "render/gl_object.hpp"

namespace kiln::view {

// Multisampled sRGB: shaders write linear light, and blending and resolving average it as light.
class Picture {
 public:
  // Throws std::runtime_error if the driver has no room for it.
  void begin(glm::ivec2 size, Vec3 background);
  void resolve() const;

  // After resolve().
  void copy_to_window() const;
  std::vector<std::uint8_t> read_rgb() const;  // rows from the bottom

 private:
  glm::ivec2 size_{0};
  GlFramebuffer sampled_;
  GlRenderbuffer samples_;
  GlRenderbuffer depths_;
  GlFramebuffer resolved_;
  GlRenderbuffer pixels_;
};

class ShadowMap {
 public:
  void begin(glm::ivec2 size);
  void bind(unsigned unit) const;

 private:
  glm::ivec2 size_{0};
  GlFramebuffer target_;
  GlTexture depths_;
};

// One pixel that holds a number: zero where nothing is drawn.
class PickTarget {
 public:
  PickTarget();

  void begin() const;
  std::uint32_t read() const;

 private:
  GlFramebuffer target_;
  GlRenderbuffer number_;
  GlRenderbuffer depth_;
};

}  // namespace kiln::view
