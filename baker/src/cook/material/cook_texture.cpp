#include "cook/material/cook_texture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "cook/material/encode_blocks.hpp"
#include "cook/material/image_files.hpp"
#include "cook/material/mip_chain.hpp"
#include "cook/material/packing.hpp"
#include "import/import_image.hpp"

namespace kiln::baker {
namespace {

Error unreadable(const RawImage& image, const Error& cause) {
  return {cause.code, fmt::format("the {} image cannot be decoded: {}", name_of(image.format), cause.message)};
}

Result<Pixels> decode(const RawImage& image) {
  if (image.format == ImageFormat::Png) return decode_png(image);
  return image.format == ImageFormat::Jpeg ? decode_jpeg(image) : decode_webp(image);
}

void lay_out(std::span<const Pixels> levels, Image::Draft& image) {
  const BlockShape block = block_shape(image.format);
  const auto blocks_in = [&](std::uint32_t pixels) { return (pixels + block.side - 1) / block.side; };
  std::uint32_t end = 0;
  for (const Pixels& pixels : levels) {
    const auto [width, height] = pixels.extent();
    const std::uint32_t row_size = blocks_in(width) * block.size;
    const std::uint32_t offset = (end + kBlobAlignment - 1) / kBlobAlignment * kBlobAlignment;
    image.levels.push_back({width, height, offset, blocks_in(height) * row_size, row_size});
    end = offset + image.levels.back().size;
  }
  image.bytes.resize(end);
}

Result<> store_as_file(const Pixels& pixels, Image::Draft& image) {
  Result<std::vector<std::uint8_t>> file = encode_png(pixels);
  if (!file) return file.error();
  image.format = ImageFormat::Png;
  image.bytes = *std::move(file);
  return {};
}

void store_plain(std::span<const Pixels> levels, Image::Draft& image) {
  image.format = ImageFormat::Rgba8;
  lay_out(levels, image);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    std::memcpy(&image.bytes[image.levels[i].offset], levels[i].bytes(), image.levels[i].size);
  }
}

Result<> store(std::vector<Pixels> levels, const TextureRecipe& recipe, Image::Draft& image) {
  image.width = levels[0].extent().width;
  image.height = levels[0].extent().height;
  if (recipe.storage == TextureStorage::Source) return store_as_file(levels[0], image);
  if (recipe.storage == TextureStorage::Rgba8) {
    store_plain(levels, image);
    return {};
  }
  pack_channels(levels, recipe, image);
  lay_out(levels, image);
  if (recipe.storage == TextureStorage::Astc) return encode_astc(levels, image);
  encode_bc(levels, image);
  return {};
}

}  // namespace

Result<CookedAsset> cook_texture(const RawImage& image, const TextureRecipe& recipe) {
  if (const Result<> whole = check_image_file(image); !whole) return unreadable(image, whole.error());
  Image::Draft draft{
      .format = image.format, .color_space = color_space_of(recipe.role), .width = image.width, .height = image.height};
  if (recipe.storage == TextureStorage::Source && recipe.max_size == 0) {
    const auto* file = reinterpret_cast<const std::uint8_t*>(image.bytes.data());
    draft.bytes.assign(file, file + image.bytes.size());
    return to_asset(draft);
  }
  Result<Pixels> pixels = decode(image);
  if (!pixels) return unreadable(image, pixels.error());
  if (const Result<> stored = store(mip_chain(*std::move(pixels), recipe), recipe, draft); !stored)
    return stored.error();
  return to_asset(draft);
}

// The pixels, their smaller levels as floats and as bytes, and the result twice: as a draft and as a blob.
std::uint64_t memory_to_cook(const RawImage& image, const TextureRecipe& recipe) {
  if (recipe.storage == TextureStorage::Source && recipe.max_size == 0) return 2 * image.bytes.size();
  const std::uint64_t bytes_per_pixel = recipe.storage == TextureStorage::Rgba8 ? 16 : 11;
  return std::uint64_t{image.width} * image.height * bytes_per_pixel;
}

}  // namespace kiln::baker
