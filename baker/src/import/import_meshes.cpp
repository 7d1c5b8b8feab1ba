#include "import/import_meshes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace kiln::baker {
namespace {

class MeshImporter {
 public:
  MeshImporter(const GltfDocument& document, GltfData& data, GltfReport& report)
      : accessors_(document.accessors), data_(data), report_(report) {}

  RawMesh import_mesh(const GltfMesh& mesh, std::size_t index) {
    RawMesh raw{.name = mesh.name};
    std::uint64_t mesh_bytes = 0;
    for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
      const GltfPrimitive& primitive = mesh.primitives[i];
      const std::string place = fmt::format("meshes[{}].primitives[{}]", index, i);
      if (!draws(primitive, place) || !fits_together(primitive, place)) continue;

      const std::uint64_t bytes = cooked_size(primitive);
      mesh_bytes += bytes;
      if (mesh_bytes > kMaxMeshBytes) {
        report_.error(place, fmt::format("the mesh is larger than the limit of {} MiB", kMaxMeshBytes >> 20));
        break;
      }
      if (!data_.spend(bytes, place)) break;
      if (std::optional<RawPrimitive> read = read_primitive(primitive, place))
        raw.primitives.push_back(*std::move(read));
    }
    return raw;
  }

 private:
  const GltfAccessor& positions_of(const GltfPrimitive& primitive) const {
    return accessors_[primitive.attributes.at("POSITION")];
  }

  bool draws(const GltfPrimitive& primitive, const std::string& place) {
    if (!primitive.attributes.contains("POSITION")) {
      report_.warning(place, "it has no POSITION, so it is left out");
      return false;
    }
    if (positions_of(primitive).count == 0 || (primitive.indices >= 0 && accessors_[primitive.indices].count == 0)) {
      report_.warning(place, "it is empty, so it is left out");
      return false;
    }
    return true;
  }

  bool fits_together(const GltfPrimitive& primitive, const std::string& place) {
    bool fits = true;
    const auto fault = [&](const std::string& part, std::string_view message) {
      report_.error(place + part, message);
      fits = false;
    };
    const GltfAccessor& positions = positions_of(primitive);
    if (primitive.draco && positions.view < 0) {
      fault("", "KHR_draco_mesh_compression is not supported; export the model without compression");
    }
    const ElementFormat& format = positions.format;
    if (format.components != 3 || format.columns != 1 || format.type == AttributeType::UInt32) {
      fault(".attributes.POSITION", "its accessor must be a VEC3 of floats, bytes or shorts");
    }
    for (const auto& [semantic, accessor] : primitive.attributes) {
      if (accessors_[accessor].count == positions.count) continue;
      fault(".attributes." + semantic,
            fmt::format("it has {} elements, but POSITION has {}", accessors_[accessor].count, positions.count));
    }
    if (primitive.indices >= 0 && !is_index(accessors_[primitive.indices].format)) {
      fault(".indices", "its accessor must be a SCALAR of unsigned integers");
    }
    return fits;
  }

  static bool is_index(const ElementFormat& format) {
    return format.components == 1 && (format.type == AttributeType::UInt8 || format.type == AttributeType::UInt16 ||
                                      format.type == AttributeType::UInt32);
  }

  // An upper bound, or else some number past kMaxMeshBytes.
  std::uint64_t cooked_size(const GltfPrimitive& primitive) const {
    constexpr std::uint64_t kDescription = 64;
    const std::uint64_t indices = primitive.indices < 0 ? 0 : accessors_[primitive.indices].count;
    std::uint64_t vertices = std::min(positions_of(primitive).count, kMaxMeshBytes);
    if (indices != 0) vertices = std::min(vertices, indices);

    std::uint64_t size = kDescription + indices * sizeof(std::uint32_t);
    for (const auto& [semantic, accessor] : primitive.attributes) {
      if (size > kMaxMeshBytes) break;
      size += kDescription + semantic.size() + vertices * round_up_to_4(accessors_[accessor].format.size());
    }
    return size;
  }

  std::optional<RawPrimitive> read_primitive(const GltfPrimitive& primitive, const std::string& place) {
    RawPrimitive raw{.mode = primitive.mode, .material = primitive.material};
    for (const auto& [semantic, accessor] : primitive.attributes) {
      if (const std::optional<RawArray>& values = data_.accessor(accessor))
        raw.attributes.push_back({semantic, *values});
    }
    if (primitive.indices >= 0) {
      const std::optional<RawArray>& indices = data_.accessor(primitive.indices);
      if (!indices) return std::nullopt;
      raw.indices = widen_indices(*indices);
      const std::uint64_t vertices = positions_of(primitive).count;
      if (const std::uint32_t largest = std::ranges::max(raw.indices); largest >= vertices) {
        report_.error(place + ".indices",
                      fmt::format("index {} is past the primitive's {} vertices", largest, vertices));
        return std::nullopt;
      }
    }
    if (raw.attributes.size() != primitive.attributes.size()) return std::nullopt;
    return raw;
  }

  const std::vector<GltfAccessor>& accessors_;
  GltfData& data_;
  GltfReport& report_;
};

}  // namespace

std::vector<RawMesh> import_meshes(const GltfDocument& document, GltfData& data, GltfReport& report) {
  MeshImporter importer(document, data, report);
  std::vector<RawMesh> meshes;
  meshes.reserve(document.meshes.size());
  for (const GltfMesh& mesh : document.meshes) meshes.push_back(importer.import_mesh(mesh, meshes.size()));
  return meshes;
}

}  // namespace kiln::baker
