// Draws Dear ImGui's triangles over the window.
#pragma once

#include "render/gl_object.hpp"
#include "render/gl_program.hpp"

namespace kiln::view {

class GuiPainter {
 public:
  // There must be an ImGui context.
  GuiPainter();

  // Ends ImGui's frame.
  void paint() const;

 private:
  GlProgram program_;
  GlTexture font_;
  GlVertexArray layout_;
  GlBuffer vertices_;
  GlBuffer indices_;
};

}  // namespace kiln::view
