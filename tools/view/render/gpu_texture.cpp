#include "render/gpu_texture.hpp"

#include <algorithm>
#include <string>

#include "render/image_file.hpp"

namespace kiln::view {
namespace {

struct TextureFormat {
  ImageFormat baked;
  GLenum linear;
  GLenum srgb;
  std::uint32_t block_side;
  std::uint32_t block_size;
  const char* extension;  // null if OpenGL 4.3 has it
};

constexpr const char* kS3tc = "GL_EXT_texture_compression_s3tc";
constexpr const char* kAstc = "GL_KHR_texture_compression_astc_ldr";

constexpr TextureFormat kTextureFormats[] = {
    {ImageFormat::Rgba8, GL_RGBA8, GL_SRGB8_ALPHA8, 1, 4, nullptr},
    {ImageFormat::Bc1, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT, 4, 8, kS3tc},
    {ImageFormat::Bc3, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, 4, 16, kS3tc},
    {ImageFormat::Bc4, GL_COMPRESSED_RED_RGTC1, GL_COMPRESSED_RED_RGTC1, 4, 8, nullptr},
    {ImageFormat::Bc5, GL_COMPRESSED_RG_RGTC2, GL_COMPRESSED_RG_RGTC2, 4, 16, nullptr},
    {ImageFormat::Astc4x4, GL_COMPRESSED_RGBA_ASTC_4x4_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR, 4, 16, kAstc},
    {ImageFormat::Astc6x6, GL_COMPRESSED_RGBA_ASTC_6x6_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR, 6, 16, kAstc},
};

GLenum internal_format(const TextureFormat& format, Image image) {
  return image.color_space() == ColorSpace::Srgb ? format.srgb : format.linear;
}

void upload_level(const TextureFormat& format, Image image, GLint number, ImageLevel level, const void* bytes) {
  const GLenum internal = internal_format(format, image);
  const auto width = static_cast<GLsizei>(level.width);
  const auto height = static_cast<GLsizei>(level.height);
  if (format.baked == ImageFormat::Rgba8) {
    glTexImage2D(GL_TEXTURE_2D, number, static_cast<GLint>(internal), width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bytes);
  } else {
    glCompressedTexImage2D(GL_TEXTURE_2D, number, internal, width, height, 0, static_cast<GLsizei>(level.size), bytes);
  }
}

// Loading has checked that the blob's fields lie inside it, but not that they agree.
bool level_fits(const TextureFormat& format, Image image, ImageLevel level) {
  const auto blocks = [&](std::uint64_t side) { return (side + format.block_side - 1) / format.block_side; };
  return level.width <= image.width() && level.height <= image.height() &&
         level.size == blocks(level.width) * blocks(level.height) * format.block_size &&
         std::uint64_t{level.offset} + level.size <= image.bytes().size();
}

Result<> upload_levels(const TextureFormat& format, Image image) {
  if (format.extension != nullptr && !epoxy_has_gl_extension(format.extension))
    return Error{ErrorCode::Incompatible, std::string("the graphics driver lacks ") + format.extension};
  GLint number = 0;
  for (const ImageLevel level : image.levels()) {
    if (!level_fits(format, image, level)) return Error{ErrorCode::Damaged, "its size and its bytes do not agree"};
    upload_level(format, image, number++, level, image.bytes().data() + level.offset);
  }
  return {};
}

Result<> upload_file(Image image) {
  const Result<DecodedPixels> pixels = decode_image_file(image);
  if (!pixels) return pixels.error();
  upload_level(kTextureFormats[0], image, 0, {.width = image.width(), .height = image.height()}, pixels->get());
  glGenerateMipmap(GL_TEXTURE_2D);
  return {};
}

GLint channel_for(ImageChannel channel) {
  constexpr GLint kChannels[] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ONE};
  return kChannels[static_cast<int>(std::min(channel, ImageChannel::One))];
}

}  // namespace

Result<GpuTexture> upload_image(Image image) {
  GLint longest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
  if (std::max(image.width(), image.height()) > static_cast<std::uint32_t>(longest))
    return Error{ErrorCode::Limit, "the graphics driver takes sides of up to " + std::to_string(longest) + " pixels"};

  // Rows are baked from the top and glTF's V points down, so nothing is flipped.
  GpuTexture uploaded{.lacks_z = image.rebuild_z()};
  glBindTexture(GL_TEXTURE_2D, uploaded.texture);
  const TextureFormat* format = std::ranges::find(kTextureFormats, image.format(), &TextureFormat::baked);
  const Result<> done = format != std::end(kTextureFormats) ? upload_levels(*format, image) : upload_file(image);
  if (!done) return done.error();

  const GLint swizzle[] = {channel_for(image.swizzle_r()), channel_for(image.swizzle_g()),
                           channel_for(image.swizzle_b()), channel_for(image.swizzle_a())};
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
  return uploaded;
}

}  // namespace kiln::view
