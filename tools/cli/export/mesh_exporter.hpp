// Adds meshes to a GLB. glTF binds materials to a mesh, so each pairing is a mesh of its own, but they share geometry.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "export/export_geometry.hpp"
#include "export/glb_file.hpp"
#include "export/material_exporter.hpp"
#include "kiln/content.hpp"

namespace kiln::cli {

class MeshExporter {
 public:
  MeshExporter(const Content& content, GlbFile& file) : content_(content), file_(file), materials_(content, file) {}

  // The index of the glTF mesh. `material` is a Material, a MaterialList, or none.
  Result<std::uint32_t> add(Asset mesh, Asset material);

 private:
  using Geometry = std::vector<ExportedPrimitive>;

  Result<const Geometry*> geometry_of(Asset mesh);
  Result<std::vector<Asset>> material_of_each(Asset material, std::size_t primitives) const;

  const Content& content_;
  GlbFile& file_;
  MaterialExporter materials_;
  std::map<std::pair<Asset, Asset>, std::uint32_t> meshes_;
  std::map<std::string, Geometry> geometries_;  // by file, which equal content shares
};

}  // namespace kiln::cli
