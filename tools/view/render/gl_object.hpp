// Owners of OpenGL's objects. A context must be current for as long as any of them lives.
#pragma once

#include <epoxy/gl.h>

#include <span>
#include <utility>

namespace kiln::view {

// libepoxy's functions are pointers that it fills in when they are first called, hence the references.
template <auto& kGenerate, auto& kDelete>
class GlObject {
 public:
  GlObject() { kGenerate(1, &name_); }
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject() { kDelete(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;
using GlSampler = GlObject<glGenSamplers, glDeleteSamplers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

// Replaces the buffer's contents.
template <class T>
void upload(const GlBuffer& buffer, std::span<const T> values, GLenum usage) {
  glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
  glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), usage);
}

// OpenGL takes an offset into an index buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace kiln::view
