// Adds materials to a GLB, with their textures, samplers and images. Equal ones are written once, whatever their paths.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "export/glb_file.hpp"
#include "kiln/materials.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/content.hpp"

namespace kiln::cli {

class MaterialExporter {
 public:
  MaterialExporter(const Content& content, GlbFile& file) : content_(content), file_(file) {}

  // The index of the glTF material.
  Result<std::uint32_t> add(Asset asset);

 private:
  Result<> write_slot(baker::JsonWriter& json, std::string_view key, TextureSlot slot, std::string_view strength_key);
  Result<std::uint32_t> add_texture(TextureSlot slot);
  std::uint32_t add_image(Asset asset, Image image, std::string_view mime_type);

  const Content& content_;
  GlbFile& file_;
  std::map<Asset, std::uint32_t> materials_;
  std::map<std::string, std::uint32_t> images_;  // by file, which equal content shares
};

}  // namespace kiln::cli
