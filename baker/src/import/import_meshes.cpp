#include "import/import_meshes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "import/attribute_rules.hpp"
#include "import/draco.hpp"

namespace kiln::baker {
namespace {

// How many indices make the first shape, and each further one.
struct ShapeSize {
  std::uint64_t first;
  std::uint64_t next;
};

ShapeSize shape_size(PrimitiveMode mode) {
  static constexpr ShapeSize kSizes[] = {{1, 1}, {2, 2}, {2, 1}, {2, 1}, {3, 3}, {3, 1}, {3, 1}};
  return kSizes[static_cast<std::size_t>(mode)];
}

bool is_index(const ElementFormat& format) {
  return format.components == 1 && (format.type == AttributeType::UInt8 || format.type == AttributeType::UInt16 ||
                                    format.type == AttributeType::UInt32);
}

class MeshImporter {
 public:
  MeshImporter(const GltfDocument& document, GltfData& data, GltfReport& report)
      : document_(document), accessors_(document.accessors), data_(data), report_(report) {}

  std::vector<RawMesh> import_all() && {
    meshes_.reserve(document_.meshes.size());
    for (const GltfMesh& mesh : document_.meshes) {
      const auto [entry, is_new] = read_.try_emplace(geometry_of(mesh), Read{meshes_.size()});
      Read& read = entry->second;
      RawMesh raw = is_new ? read_mesh(mesh, read.kept) : twin_of(read);
      raw.name = mesh.name;
      add_materials(mesh, read.kept, raw);
      meshes_.push_back(std::move(raw));
    }
    return std::move(meshes_);
  }

 private:
  struct Counts {
    std::uint64_t vertices = 0;
    std::uint64_t indices = 0;  // or vertices, if it has none
  };

  // glTF gives one shape several materials by repeating the mesh, so what else a mesh says is read once.
  using PrimitiveGeometry = std::tuple<PrimitiveMode, GltfAttributes, std::vector<GltfAttributes>, std::int32_t,
                                       std::optional<GltfDraco>, std::int32_t>;
  using MeshGeometry = std::tuple<std::vector<PrimitiveGeometry>, std::vector<double>, std::vector<std::string>>;

  struct Read {
    std::size_t mesh;
    std::vector<std::size_t> kept;  // of its primitives
  };

  MeshGeometry geometry_of(const GltfMesh& mesh) const {
    std::vector<PrimitiveGeometry> primitives;
    primitives.reserve(mesh.primitives.size());
    for (const GltfPrimitive& each : mesh.primitives) {
      primitives.emplace_back(each.mode, each.attributes, each.targets, each.indices, each.draco, tangent_uv_set(each));
    }
    return {std::move(primitives), mesh.weights, mesh.target_names};
  }

  RawMesh read_mesh(const GltfMesh& mesh, std::vector<std::size_t>& kept) {
    RawMesh raw;
    describe_targets(mesh, meshes_.size(), raw);
    mesh_bytes_ = 0;
    for (std::size_t i = 0; i < mesh.primitives.size() && !is_full_; ++i) {
      const std::string place = fmt::format("meshes[{}].primitives[{}]", meshes_.size(), i);
      std::optional<RawPrimitive> read = read_primitive(mesh.primitives[i], raw.morph_weights.size(), place);
      if (!read || !settle_attributes(*read, place, report_)) continue;
      const auto [largest_joint, sum_to_one] = survey_weights(*read);
      // Draco rounds each weight on its own.
      if (!sum_to_one && !mesh.primitives[i].draco) {
        report_.warning_once(place + ".attributes.WEIGHTS_0",
                             "a vertex's weights must be positive and sum to 1; they are made to");
      }
      if (!raw.primitives.empty() && (largest_joint < 0) != (raw.largest_joint < 0)) {
        report_.warning_once(place,
                             "only some of the mesh's primitives have joints; the others follow the first joint");
      }
      raw.largest_joint = std::max(raw.largest_joint, largest_joint);
      raw.primitives.push_back(*std::move(read));
      kept.push_back(i);
    }
    return raw;
  }

  RawMesh twin_of(const Read& read) const {
    const RawMesh& first = meshes_[read.mesh];
    return {.primitives = std::vector<RawPrimitive>(read.kept.size()),
            .morph_names = first.morph_names,
            .morph_weights = first.morph_weights,
            .largest_joint = first.largest_joint,
            .same_as = static_cast<std::int32_t>(read.mesh)};
  }

  void add_materials(const GltfMesh& mesh, const std::vector<std::size_t>& kept, RawMesh& raw) {
    std::set<std::int32_t> variants;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      raw.primitives[i].material = mesh.primitives[kept[i]].material;
      raw.primitives[i].variants = mesh.primitives[kept[i]].variants;
      for (const RawVariantMaterial& use : raw.primitives[i].variants) variants.insert(use.variant);
    }
    // Each variant lists a material for every primitive.
    data_.spend(variants.size() * kept.size() * sizeof(Asset), fmt::format("meshes[{}]", meshes_.size()));
  }

  void describe_targets(const GltfMesh& mesh, std::size_t index, RawMesh& raw) {
    std::set<std::size_t> counts;
    for (const GltfPrimitive& primitive : mesh.primitives) counts.insert(primitive.targets.size());
    if (!mesh.weights.empty()) counts.insert(mesh.weights.size());
    if (counts.size() > 1) {
      report_.warning(
          fmt::format("meshes[{}]", index),
          "its primitives and weights disagree on the number of morph targets; what is missing is taken as zero");
    }
    std::size_t count = 0;
    for (const GltfPrimitive& primitive : mesh.primitives) count = std::max(count, primitive.targets.size());
    raw.morph_names = mesh.target_names;
    raw.morph_names.resize(count);
    for (const double weight : mesh.weights) raw.morph_weights.push_back(static_cast<float>(weight));
    raw.morph_weights.resize(count);
  }

  std::optional<RawPrimitive> read_primitive(const GltfPrimitive& primitive, std::size_t targets,
                                             const std::string& place) {
    if (!primitive.attributes.contains("POSITION")) {
      report_.warning(place, "it has no POSITION, so it is left out");
      return std::nullopt;
    }
    RawPrimitive raw{.mode = primitive.mode};
    const GltfAccessor& positions = accessors_[primitive.attributes.at("POSITION")];
    Counts counts{positions.count, primitive.indices >= 0 ? accessors_[primitive.indices].count : positions.count};

    // Where a file has the plain data too, that has lost nothing.
    std::optional<DracoGeometry> draco;
    if (primitive.draco && positions.view < 0) {
      draco = decode_draco(primitive, place, document_, data_, report_);
      if (!draco) return std::nullopt;
      raw.indices = std::move(draco->triangles);
      raw.mode = raw.indices.empty() ? PrimitiveMode::Points : PrimitiveMode::Triangles;
      counts = {draco->vertex_count, raw.indices.empty() ? draco->vertex_count : raw.indices.size()};
    }
    const bool is_empty = counts.vertices == 0 || counts.indices == 0;
    if (is_empty ? !draws(raw.mode, counts, place) : !has_room(primitive, counts, targets, place)) return std::nullopt;

    bool is_sound = read_attributes(primitive.attributes, counts, draco, place + ".attributes", raw.attributes);
    raw.morph_targets.resize(targets);
    for (std::size_t i = 0; i < primitive.targets.size(); ++i) {
      is_sound &= read_attributes(primitive.targets[i], counts, {}, fmt::format("{}.targets[{}]", place, i),
                                  raw.morph_targets[i]);
    }
    if (!draco && primitive.indices >= 0) is_sound &= read_indices(primitive.indices, place, raw);
    if (!is_sound || !are_in_range(raw.indices, counts.vertices, place) || !draws(raw.mode, counts, place))
      return std::nullopt;
    raw.tangent_uv_set = tangent_uv_set(primitive);
    return raw;
  }

  bool draws(PrimitiveMode mode, Counts counts, const std::string& place) {
    const auto [first, next] = shape_size(mode);
    if (counts.vertices == 0 || counts.indices < first) {
      report_.warning(place, "it has too few vertices to draw anything, so it is left out");
      return false;
    }
    if (counts.indices % next != 0) report_.warning_once(place, "its last shape is incomplete, and is left out");
    return true;
  }

  // Counts about what the cook will make of it.
  bool has_room(const GltfPrimitive& primitive, Counts counts, std::size_t targets, const std::string& place) {
    constexpr double kDescription = 64;
    const auto floats_size = [&](std::int32_t accessor) {
      return static_cast<double>(sizeof(float) * accessors_[accessor].format.components *
                                 accessors_[accessor].format.columns);
    };
    const auto [first, next] = shape_size(primitive.mode);
    const auto corners = static_cast<double>(counts.indices * first) / static_cast<double>(next);
    // Flat normals give each corner a vertex of its own.
    const bool is_flat = first == 3 && !primitive.attributes.contains("NORMAL");
    const double vertices = is_flat ? corners : std::min(corners, static_cast<double>(counts.vertices));

    double size = kDescription * static_cast<double>(1 + targets) + corners * sizeof(std::uint32_t);
    for (const auto& [semantic, accessor] : primitive.attributes) {
      size += kDescription + static_cast<double>(semantic.size()) + vertices * floats_size(accessor);
    }
    GltfAttributes morphed;
    for (const GltfAttributes& target : primitive.targets) morphed.insert(target.begin(), target.end());
    for (const auto& [semantic, accessor] : morphed)
      size += static_cast<double>(targets) * vertices * floats_size(accessor);

    const auto bytes = static_cast<std::uint64_t>(std::min(size, 2.0 * kMaxMeshBytes));
    mesh_bytes_ += bytes;
    if (mesh_bytes_ > kMaxMeshBytes)
      report_.error(place, fmt::format("the mesh is larger than the limit of {} MiB", kMaxMeshBytes >> 20));
    is_full_ = mesh_bytes_ > kMaxMeshBytes || !data_.spend(bytes, place);
    return !is_full_;
  }

  bool read_attributes(const GltfAttributes& accessors, Counts counts, const std::optional<DracoGeometry>& draco,
                       const std::string& place, std::vector<RawAttribute>& attributes) {
    for (const auto& [semantic, accessor] : accessors) {
      if (draco && draco->attributes.contains(semantic)) {
        attributes.push_back({semantic, draco->attributes.at(semantic)});
      } else if (accessors_[accessor].count != counts.vertices) {
        report_.error(fmt::format("{}.{}", place, semantic), fmt::format("it has {} elements, but POSITION has {}",
                                                                         accessors_[accessor].count, counts.vertices));
      } else if (const RawArray* values = data_.accessor(accessor)) {
        data_.check_claimed_bounds(accessor);
        attributes.push_back({semantic, *values});
      }
    }
    return attributes.size() == accessors.size();
  }

  bool read_indices(std::int32_t accessor, const std::string& place, RawPrimitive& raw) {
    if (!is_index(accessors_[accessor].format)) {
      report_.error(place + ".indices", "its accessor must be a SCALAR of unsigned integers");
      return false;
    }
    const RawArray* indices = data_.accessor(accessor);
    if (indices != nullptr) raw.indices = to_integers(*indices);
    return indices != nullptr;
  }

  bool are_in_range(const std::vector<std::uint32_t>& indices, std::uint64_t vertices, const std::string& place) {
    std::uint32_t largest = 0;
    for (const std::uint32_t index : indices) largest = std::max(largest, index);
    if (largest < vertices) return true;
    report_.error(place + ".indices", fmt::format("index {} is past the primitive's {} vertices", largest, vertices));
    return false;
  }

  std::int32_t tangent_uv_set(const GltfPrimitive& primitive) const {
    std::int32_t set = primitive.material >= 0 ? document_.materials[primitive.material].tangent_uv_set : -1;
    for (const RawVariantMaterial& variant : primitive.variants) {
      if (set < 0) set = document_.materials[variant.material].tangent_uv_set;
    }
    return set;
  }

  const GltfDocument& document_;
  const std::vector<GltfAccessor>& accessors_;
  GltfData& data_;
  GltfReport& report_;
  std::vector<RawMesh> meshes_;
  std::map<MeshGeometry, Read> read_;
  std::uint64_t mesh_bytes_ = 0;
  bool is_full_ = false;  // a limit has been reached, so nothing more is read
};

}  // namespace

std::vector<RawMesh> import_meshes(const GltfDocument& document, GltfData& data, GltfReport& report) {
  return MeshImporter(document, data, report).import_all();
}

}  // namespace kiln::baker
