#include "render/render_target.hpp"

#include <stdexcept>
#include <string>

namespace kiln::view {
namespace {

constexpr GLsizei kSamples = 4;  // the most that every driver has
constexpr GLfloat kFarthestDepth = 0;

void attach(const GlFramebuffer& target, GLenum attachment, const GlRenderbuffer& buffer, GLenum format,
            glm::ivec2 size, GLsizei samples = 0) {
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
  throw std::runtime_error("the graphics driver cannot make a picture of " + std::to_string(size.x) + " by " +
                           std::to_string(size.y) + " pixels");
}

void begin_target(const GlFramebuffer& target, glm::ivec2 size) {
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glViewport(0, 0, size.x, size.y);
  glDepthMask(GL_TRUE);
  glClearBufferfv(GL_DEPTH, 0, &kFarthestDepth);
}

void blit(GLuint from, GLuint to, glm::ivec2 size) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

void Picture::begin(glm::ivec2 size, Vec3 background) {
  if (std::exchange(size_, size) != size) {
    attach(sampled_, GL_COLOR_ATTACHMENT0, samples_, GL_SRGB8_ALPHA8, size, kSamples);
    attach(sampled_, GL_DEPTH_ATTACHMENT, depths_, GL_DEPTH_COMPONENT32F, size, kSamples);
    attach(resolved_, GL_COLOR_ATTACHMENT0, pixels_, GL_SRGB8_ALPHA8, size);
  }
  glEnable(GL_FRAMEBUFFER_SRGB);
  begin_target(sampled_, size);
  const Vec4 color(background, 1);
  glClearBufferfv(GL_COLOR, 0, &color.x);
}

void Picture::resolve() const {
  blit(sampled_, resolved_, size_);
  glDisable(GL_FRAMEBUFFER_SRGB);  // from here on its bytes are copied as they are
}

void Picture::copy_to_window() const {
  blit(resolved_, 0, size_);
}

std::vector<std::uint8_t> Picture::read_rgb() const {
  std::vector<std::uint8_t> bytes(std::size_t{3} * size_.x * size_.y);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size_.x, size_.y, GL_RGB, GL_UNSIGNED_BYTE, bytes.data());
  return bytes;
}

void ShadowMap::begin(glm::ivec2 size) {
  if (std::exchange(size_, size) != size) {
    glBindTexture(GL_TEXTURE_2D, depths_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size.x, size.y, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths_, 0);
    glDrawBuffer(GL_NONE);
  }
  begin_target(target_, size);
}

void ShadowMap::bind(unsigned unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, depths_);
}

PickTarget::PickTarget() {
  attach(target_, GL_COLOR_ATTACHMENT0, number_, GL_R32UI, {1, 1});
  attach(target_, GL_DEPTH_ATTACHMENT, depth_, GL_DEPTH_COMPONENT32F, {1, 1});
}

void PickTarget::begin() const {
  begin_target(target_, {1, 1});
  constexpr GLuint kNothing[4] = {};
  glClearBufferuiv(GL_COLOR, 0, kNothing);
}

std::uint32_t PickTarget::read() const {
  std::uint32_t number = 0;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target_);
  glReadPixels(0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, &number);
  return number;
}

}  // namespace kiln::view
