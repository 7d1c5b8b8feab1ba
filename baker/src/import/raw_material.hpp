// Materials and images as the importer leaves them: checked, free of parser types, and undecoded.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kiln/bytes.hpp"
#include "kiln/materials.hpp"

namespace kiln::baker {

struct RawImage {
  std::string path;  // in the project; empty if the image is embedded
  ImageFormat format = ImageFormat::Png;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Bytes bytes;
};

// What a shader reads from an image.
enum class ImageRole : std::uint8_t {
  Color,
  ColorAndCoverage,  // in alpha
  ColorAndData,      // likewise
  Normal,
  Red,  // this and the rest are linear data
  Green,
  Alpha,
  GreenBlue,
  Rgb,
  Rgba,
};

constexpr ImageRole last_of(ImageRole /*any*/) {
  return ImageRole::Rgba;
}

// Finds one field of a material, which must have the extension that holds it.
template <class T>
using MaterialField = T& (*)(Material::Draft&);

struct RawTexture {
  MaterialField<Nested<TextureSlot::Draft>> slot = nullptr;
  TextureSlot::Draft settings;  // all but the image
  ImageRole role = ImageRole::Color;
  std::uint8_t least_alpha = 0;  // that passes the material's alpha test; zero if the image's alpha decides none
  std::int32_t image = 0;
  std::int32_t core_texture = -1;  // the texture whose own `source` the image is; -1 if an extension names it
};

struct MaterialWarning {
  std::string place;  // within the material
  std::string message;
};

struct RawMaterial {
  std::string name;
  Material::Draft settings;  // all but the texture slots
  std::vector<RawTexture> textures;
  std::int32_t tangent_uv_set = -1;  // the set that its tangent space follows; -1 if it needs no tangents
  std::vector<MaterialWarning> warnings;
};

}  // namespace kiln::baker
