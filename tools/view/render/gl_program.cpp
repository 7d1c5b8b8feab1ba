#include "render/gl_program.hpp"

#include <array>
#include <stdexcept>
#include <string>

namespace kiln::view {
namespace {

std::string log_of(GLuint object, PFNGLGETSHADERINFOLOGPROC read_log) {
  std::array<char, 4096> log{};
  read_log(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
  return log.data();
}

// Gives the compiler's log.
std::string attach_stage(GLuint program, GLenum stage, const std::string& text) {
  const std::array parts = {"#version 430 core\n", text.c_str()};
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, static_cast<GLsizei>(parts.size()), parts.data(), nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // it lasts while it is attached
  return log_of(shader, glGetShaderInfoLog);
}

}  // namespace

GlProgram::GlProgram(const std::string& vertex, const std::string& fragment) {
  std::string log = attach_stage(name_, GL_VERTEX_SHADER, vertex);
  log += attach_stage(name_, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(name_);
  GLint is_linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_TRUE) return;
  log += log_of(name_, glGetProgramInfoLog);
  glDeleteProgram(name_);
  throw std::runtime_error("the graphics driver refused a shader: " + log);
}

}  // namespace kiln::view
