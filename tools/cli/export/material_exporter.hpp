// Adds materials to a GLB. Equal ones are written once, whatever their paths.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "export/glb_file.hpp"
#include "export/texture_exporter.hpp"
#include "kiln/content.hpp"

namespace kiln::cli {

class MaterialExporter {
 public:
  MaterialExporter(const Content& content, GlbFile& file) : content_(content), file_(file), textures_(content, file) {}

  // The index of the glTF material, for a primitive with so many UV sets, and with or without normals and tangents.
  // What glTF forbids such a primitive is left out: a slot beyond its sets, and what needs a tangent space that neither
  // the primitive nor a normal map gives.
  Result<std::uint32_t> add(Asset asset, std::uint32_t uv_sets, bool has_tangents);

 private:
  const Content& content_;
  GlbFile& file_;
  TextureExporter textures_;
  std::map<std::tuple<Asset, std::uint32_t, bool>, std::uint32_t> materials_;
};

}  // namespace kiln::cli
