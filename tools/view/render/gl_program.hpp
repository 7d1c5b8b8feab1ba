// A vertex and a fragment shader, linked.
#pragma once

#include <epoxy/gl.h>

#include <initializer_list>

namespace kiln::view {

class GlProgram {
 public:
  // Each stage is its texts joined, in GLSL 4.30. Throws std::runtime_error with the driver's log.
  GlProgram(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment);
  GlProgram(const GlProgram&) = delete;
  GlProgram& operator=(const GlProgram&) = delete;
  ~GlProgram() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }

 private:
  GLuint name_ = glCreateProgram();
};

}  // namespace kiln::view
