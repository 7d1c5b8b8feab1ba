// Small images, built in memory.
#pragma once

#include <png.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "baker/import/test_model.hpp"
#include "cook/material/cook_material.hpp"
#include "cook/material/pixels.hpp"
#include "import/import_model.hpp"

namespace kiln::test {

// `pattern` is repeated until the image is full.
inline std::string png_file(std::uint32_t width, std::uint32_t height,
                            const std::vector<baker::Pixel>& pattern = {{10, 20, 30, 255}}) {
  std::vector<baker::Pixel> pixels(std::size_t{width} * height);
  for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = pattern[i % pattern.size()];
  png_image image{.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, nullptr);
  return file.substr(0, size);
}

// One level, of four bytes.
inline std::string ktx2_file(std::uint32_t width, std::uint32_t height) {
  return "\xABKTX 20\xBB\r\n\x1A\n" + bytes_of<std::uint32_t>({0, 1, width, height, 0, 0, 1, 1, 0, 0, 0, 0, 0}) +
         bytes_of<std::uint64_t>({0, 0, 104, 4, 4}) + "data";
}

// As if a field named "a.png".
inline std::optional<baker::CookedAsset> cook_image_file(const std::string& bytes, TestModel& files) {
  files.inputs.write("a.png", bytes);
  files.diagnostics = {};
  const std::optional<baker::RawImage> raw = baker::import_image_file("a.png", files.inputs, files.diagnostics);
  return raw ? baker::cook_image(*raw, files.settings.textures, nullptr, files.diagnostics) : std::nullopt;
}

// A model with this one material, whose textures[0] is "a.png".
inline std::optional<baker::CookedModel> cook_textured(const std::string& material, TestModel& files) {
  return files.cook(R"("images": [{"uri": "a.png"}], "textures": [{"source": 0}], "materials": [{"name": "M", )" +
                    material + "}]");
}

// Of the images and materials.
inline std::vector<std::string> asset_paths(const baker::CookedModel& model) {
  std::vector<std::string> paths;
  for (const baker::CookedAsset& asset : model.assets) {
    if (asset.type == &BlobTraits<Image>::layout || asset.type == &BlobTraits<Material>::layout) {
      paths.push_back(asset.path);
    }
  }
  return paths;
}

}  // namespace kiln::test
