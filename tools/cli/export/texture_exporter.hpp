// Adds textures to a GLB, with their samplers and images. A file goes out as it came, and a GPU format as a PNG of its
// largest level. Equal ones are written once.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "export/glb_file.hpp"
#include "kiln/content.hpp"
#include "kiln/hash.hpp"
#include "kiln/materials.hpp"

namespace kiln::cli {

class TextureExporter {
 public:
  TextureExporter(const Content& content, GlbFile& file) : content_(content), file_(file) {}

  // The index of the glTF texture.
  Result<std::uint32_t> add(TextureSlot slot);

 private:
  struct Source {
    std::uint32_t image = 0;
    std::string_view extension;  // that its format needs, if any
  };

  Result<Source> add_image(Asset asset);
  Source add_file(std::span<const std::uint8_t> bytes, ImageFormat format);

  const Content& content_;
  GlbFile& file_;
  std::map<std::string, Source> sources_;        // by the blob's file, which equal content shares
  std::map<ContentHash, std::uint32_t> images_;  // an image that is used in two ways has two blobs
};

}  // namespace kiln::cli
