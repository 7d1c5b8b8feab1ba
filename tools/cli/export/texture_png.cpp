#include "export/texture_png.hpp"

#include <astcenc.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>
#include <span>

#include "export/bc_blocks.hpp"

namespace kiln::cli {
namespace {

constexpr std::uint32_t kLongestTextureSide = 65536;  // the highest "image_side"
constexpr std::size_t kMostTexels = std::size_t{1} << 28;

struct TexelBlock {
  std::size_t side = 0;
  std::size_t size = 0;
};

std::optional<TexelBlock> block_of(ImageFormat format) {
  switch (format) {
    case ImageFormat::Rgba8:
      return TexelBlock{1, 4};
    case ImageFormat::Bc1:
    case ImageFormat::Bc4:
      return TexelBlock{4, 8};
    case ImageFormat::Bc3:
    case ImageFormat::Bc5:
    case ImageFormat::Astc4x4:
      return TexelBlock{4, 16};
    case ImageFormat::Astc6x6:
      return TexelBlock{6, 16};
    default:
      return std::nullopt;
  }
}

std::array<ImageChannel, 4> swizzle_of(Image image) {
  return {image.swizzle_r(), image.swizzle_g(), image.swizzle_b(), image.swizzle_a()};
}

// Empty unless all that the blob says of it agrees.
std::span<const std::uint8_t> largest_level(Image image, TexelBlock block) {
  if (image.levels().empty() || std::ranges::max(swizzle_of(image)) > ImageChannel::One) return {};
  const ImageLevel level = image.levels()[0];
  if (level.width != image.width() || level.height != image.height()) return {};
  if (std::max(level.width, level.height) > kLongestTextureSide) return {};
  if (std::size_t{level.width} * level.height > kMostTexels) return {};
  const auto blocks_in = [&](std::size_t texels) { return (texels + block.side - 1) / block.side; };
  if (level.size != blocks_in(level.width) * blocks_in(level.height) * block.size) return {};
  if (std::size_t{level.offset} + level.size > image.bytes().size()) return {};
  return image.bytes().subspan(level.offset, level.size);
}

void decode_bc(Image image, std::span<const std::uint8_t> blocks, std::size_t block_size, std::span<Texel> texels) {
  const std::size_t width = image.width();
  const std::size_t height = image.height();
  for (std::size_t top = 0; top < height; top += 4) {
    for (std::size_t left = 0; left < width; left += 4, blocks = blocks.subspan(block_size)) {
      const std::array<Texel, 16> block = decode_bc_block(image.format(), blocks.data());
      for (std::size_t y = top; y < std::min(top + 4, height); ++y) {
        std::copy_n(&block[(y - top) * 4], std::min<std::size_t>(4, width - left), &texels[y * width + left]);
      }
    }
  }
}

Result<> decode_astc(Image image, std::span<const std::uint8_t> blocks, unsigned side, std::span<Texel> texels) {
  constexpr astcenc_swizzle kUnchanged{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
  const astcenc_profile profile = image.color_space() == ColorSpace::Srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR;
  astcenc_config config{};
  astcenc_context* context = nullptr;
  astcenc_error status =
      astcenc_config_init(profile, side, side, 1, ASTCENC_PRE_FASTEST, ASTCENC_FLG_DECOMPRESS_ONLY, &config);
  if (status == ASTCENC_SUCCESS) status = astcenc_context_alloc(&config, 1, &context);
  if (status == ASTCENC_SUCCESS) {
    void* slice = texels.data();
    astcenc_image output{image.width(), image.height(), 1, ASTCENC_TYPE_U8, &slice};
    status = astcenc_decompress_image(context, blocks.data(), blocks.size(), &output, &kUnchanged, 0);
    astcenc_context_free(context);
  }
  if (status == ASTCENC_SUCCESS) return {};
  return Error{ErrorCode::Damaged, astcenc_get_error_string(status)};
}

std::uint8_t normal_z(Texel texel) {
  const double x = texel[0] / 127.5 - 1;
  const double y = texel[1] / 127.5 - 1;
  return static_cast<std::uint8_t>(std::lround((std::sqrt(std::max(0.0, 1 - x * x - y * y)) + 1) * 127.5));
}

void apply_swizzle(Image image, std::span<Texel> texels) {
  const std::array<ImageChannel, 4> swizzle = swizzle_of(image);
  const bool rebuilds_z = image.rebuild_z();
  for (Texel& texel : texels) {
    const std::uint8_t stored[] = {texel[0], texel[1], texel[2], texel[3], 255};
    for (std::size_t c = 0; c < texel.size(); ++c) texel[c] = stored[static_cast<int>(swizzle[c])];
    if (rebuilds_z) texel[2] = normal_z(texel);
  }
}

Result<std::vector<std::uint8_t>> to_png(Image image, std::span<const Texel> texels) {
  png_image png{
      .version = PNG_IMAGE_VERSION, .width = image.width(), .height = image.height(), .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::vector<std::uint8_t> file(size);
  if (png_image_write_to_memory(&png, file.data(), &size, 0, texels.data(), 0, nullptr) == 0) {
    return Error{ErrorCode::Limit, png.message};
  }
  file.resize(size);
  return file;
}

}  // namespace

Result<std::vector<std::uint8_t>> texture_as_png(Image image) {
  const std::optional<TexelBlock> block = block_of(image.format());
  const std::span<const std::uint8_t> level = block ? largest_level(image, *block) : std::span<const std::uint8_t>();
  if (level.empty()) return Error{ErrorCode::Damaged, "the image's format, size and bytes do not agree"};

  std::vector<Texel> texels(std::size_t{image.width()} * image.height());
  if (image.format() == ImageFormat::Rgba8) {
    std::memcpy(texels.data(), level.data(), level.size());
  } else if (image.format() == ImageFormat::Astc4x4 || image.format() == ImageFormat::Astc6x6) {
    const Result<> decoded = decode_astc(image, level, static_cast<unsigned>(block->side), texels);
    if (!decoded) return decoded.error();
  } else {
    decode_bc(image, level, block->size, texels);
  }
  apply_swizzle(image, texels);
  return to_png(image, texels);
}

}  // namespace kiln::cli
