#include "window/gui_painter.hpp"

#include <imgui.h>

#include <algorithm>
#include <cstddef>

namespace kiln::view {
namespace {

constexpr const char* kGuiVertexShader = R"(
layout(location = 0) in vec2 pixel;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
layout(location = 0) uniform vec2 size;
out vec2 uv;
out vec4 color;
void main() {
  uv = corner_uv;
  color = corner_color;
  gl_Position = vec4((pixel / size - 0.5) * vec2(2, -2), 0.5, 1);
})";

constexpr const char* kGuiFragmentShader = R"(
layout(binding = 0) uniform sampler2D font;
in vec2 uv;
in vec4 color;
out vec4 result;
void main() { result = color * texture(font, uv); })";

void describe_input(GLuint input, GLint components, GLenum type, GLuint offset) {
  glVertexAttribFormat(input, components, type, type != GL_FLOAT, offset);
  glVertexAttribBinding(input, 0);
  glEnableVertexAttribArray(input);
}

void clip_to(const ImVec4& box, float height) {
  glScissor(static_cast<GLint>(box.x), static_cast<GLint>(height - box.w),
            static_cast<GLsizei>(std::max(0.F, box.z - box.x)), static_cast<GLsizei>(std::max(0.F, box.w - box.y)));
}

}  // namespace

GuiPainter::GuiPainter() : program_(kGuiVertexShader, kGuiFragmentShader) {
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;  // a large map outgrows 16-bit indices
  glBindTexture(GL_TEXTURE_2D, font_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);

  glBindVertexArray(layout_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  glBindVertexBuffer(0, vertices_, 0, sizeof(ImDrawVert));
  describe_input(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
  describe_input(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
  describe_input(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
}

void GuiPainter::paint() const {
  ImGui::Render();
  const ImDrawData& frame = *ImGui::GetDrawData();
  program_.use();
  glUniform2f(0, frame.DisplaySize.x, frame.DisplaySize.y);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, static_cast<GLsizei>(frame.DisplaySize.x), static_cast<GLsizei>(frame.DisplaySize.y));
  glBindVertexArray(layout_);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, font_);
  glBindSampler(0, 0);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_SCISSOR_TEST);

  static_assert(sizeof(ImDrawIdx) == 2);
  for (const ImDrawList* list : std::span(frame.CmdLists, frame.CmdListsCount)) {
    upload<ImDrawVert>(vertices_, {list->VtxBuffer.begin(), list->VtxBuffer.end()}, GL_STREAM_DRAW);
    upload<ImDrawIdx>(indices_, {list->IdxBuffer.begin(), list->IdxBuffer.end()}, GL_STREAM_DRAW);
    for (const ImDrawCmd& command : list->CmdBuffer) {
      clip_to(command.ClipRect, frame.DisplaySize.y);
      glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_SHORT,
                               buffer_offset(command.IdxOffset * sizeof(ImDrawIdx)),
                               static_cast<GLint>(command.VtxOffset));
    }
  }
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace kiln::view
