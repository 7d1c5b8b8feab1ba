// Adds meshes to a GLB. glTF binds materials to a mesh, so each pairing is a mesh of its own, but they share geometry.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "export/export_geometry.hpp"
#include "export/glb_file.hpp"
#include "export/material_exporter.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/content.hpp"

namespace kiln::cli {

struct MeshUse {
  Asset mesh;
  Asset material;  // a Material, a MaterialList, or none
  Name variant;    // of the list's, to show in place of its own materials
  bool skinned = false;

  friend auto operator<=>(const MeshUse&, const MeshUse&) = default;
};

class MeshExporter {
 public:
  MeshExporter(const Content& content, GlbFile& file) : content_(content), file_(file), materials_(content, file) {}

  // The index of the glTF mesh.
  Result<std::uint32_t> add(const MeshUse& use);

  // Lists the material variants that the meshes have. Call it after the last add().
  void finish();

 private:
  struct Geometry {
    std::vector<ExportedPrimitive> primitives;
    std::vector<ExportedAttributes> joints_and_weights;  // empty until a skinned node needs them
  };

  // What one primitive is drawn with.
  struct Look {
    Asset material;
    std::map<std::uint32_t, Asset> by_variant;
  };

  Result<const Geometry*> geometry_of(const MeshUse& use, Mesh mesh);
  Result<std::vector<Look>> looks_of(const MeshUse& use, std::size_t primitives);
  Result<> write_look(baker::JsonWriter& json, const Look& look, const ExportedPrimitive& primitive);

  const Content& content_;
  GlbFile& file_;
  MaterialExporter materials_;
  std::map<MeshUse, std::uint32_t> meshes_;
  std::map<std::string, Geometry> geometries_;     // by file, which equal content shares
  std::map<std::string, std::uint32_t> variants_;  // by name, which models share
};

}  // namespace kiln::cli
