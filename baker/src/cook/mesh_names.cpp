#include "cook/mesh_names.hpp"

#include <map>

#include "kiln/hash.hpp"

namespace kiln::baker {
namespace {

template <class T>
std::uint64_t hash_all(const std::vector<T>& values) {
  return checksum(std::as_bytes(std::span(values)));
}

// Of the source, since no setting may change a name. Only the vertices in use are read: they may be few of many.
std::uint64_t hash_geometry(const RawMesh& mesh) {
  std::vector<std::uint64_t> hashes;
  for (const RawPrimitive& primitive : mesh.primitives) {
    const RawArray& positions = *find_attribute(primitive.attributes, "POSITION");
    std::vector<std::byte> corners;
    for (std::size_t i = 0; i < (primitive.indices.empty() ? positions.count : primitive.indices.size()); ++i) {
      const std::byte* position = positions.at(primitive.indices.empty() ? i : primitive.indices[i]);
      corners.insert(corners.end(), position, position + positions.format.size());
    }
    hashes.push_back(hash_all(corners));
  }
  return hash_all(hashes);
}

// By name, not by asset: moving the model must not change its ids.
std::uint64_t hash_materials(const RawMesh& mesh, std::span<const std::string> material_names) {
  std::vector<std::uint64_t> names;
  names.reserve(mesh.primitives.size());
  for (const RawPrimitive& primitive : mesh.primitives)
    names.push_back(primitive.material < 0 ? 0 : hash_name(material_names[primitive.material]));
  return hash_all(names);
}

}  // namespace

std::vector<std::string> mesh_names(std::span<const RawMesh> meshes, std::span<const NameRequest> requests,
                                    std::span<const std::string> material_names) {
  std::map<std::size_t, std::uint64_t> geometries;
  return unique_names(requests, "mesh", [&](std::size_t i) {
    const std::size_t shape = meshes[i].same_as >= 0 ? static_cast<std::size_t>(meshes[i].same_as) : i;
    if (!geometries.contains(shape)) geometries[shape] = hash_geometry(meshes[shape]);
    const std::uint64_t geometry = geometries[shape];
    return NameHints{.hashes = {geometry, geometry ^ hash_materials(meshes[i], material_names)}};
  });
}

}  // namespace kiln::baker
