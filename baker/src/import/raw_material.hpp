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

struct RawTexture {
  Nested<TextureSlot::Draft> Material::Draft::*slot = nullptr;
  TextureSlot::Draft settings;  // all but the image
  std::int32_t image = 0;
};

struct RawMaterial {
  std::string name;
  Material::Draft settings;  // all but the texture slots
  std::vector<RawTexture> textures;
  std::int32_t tangent_uv_set = -1;  // the set that its tangent space follows; -1 if it needs no tangents
};

}  // namespace kiln::baker
