// A vertex and a fragment shader, linked.
#pragma once

#include <epoxy/gl.h>

#include <string>

namespace kiln::view {

class GlProgram {
 public:
  // Both are GLSL 4.30, without a #version. Throws std::runtime_error with the driver's log.
  GlProgram(const std::string& vertex, const std::string& fragment);
  GlProgram(const GlProgram&) = delete;
  GlProgram& operator=(const GlProgram&) = delete;
  ~GlProgram() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }

 private:
  GLuint name_ = glCreateProgram();
};

}  // namespace kiln::view
