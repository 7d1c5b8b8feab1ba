#include "baker/cook/mesh/test_mesh.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <glm/geometric.hpp>
#include <stdexcept>

#include "import/import_model.hpp"
#include "source/folder_inputs.hpp"

namespace kiln::test {
namespace {

std::vector<Floats> at_indices(MeshPrimitive primitive, std::span<const float> numbers) {
  const std::size_t width = numbers.size() / primitive.vertex_count();
  std::vector<Floats> values;
  for (const std::uint32_t index : read_indices(primitive)) {
    const std::span<const float> value = numbers.subspan(index * width, width);
    values.emplace_back(value.begin(), value.end());
  }
  return values;
}

}  // namespace

baker::RawAttribute raw_floats(std::string semantic, std::uint8_t components, Floats numbers) {
  return raw_attribute(std::move(semantic), {.components = components}, std::move(numbers));
}

baker::RawPrimitive raw_primitive(std::vector<baker::RawAttribute> attributes, Indices indices,
                                  baker::PrimitiveMode mode) {
  std::ranges::sort(attributes, {}, &baker::RawAttribute::semantic);
  return {.mode = mode, .attributes = std::move(attributes), .indices = std::move(indices)};
}

baker::RawPrimitive raw_sheet(std::uint32_t cells, float (*height)(float x, float y), bool with_normals) {
  Floats positions;
  Floats normals;
  Floats uvs;
  Indices indices;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const float x = static_cast<float>(column) / static_cast<float>(cells);
      const float y = static_cast<float>(row) / static_cast<float>(cells);
      const float z = height(x, y);
      const Vec3 normal = glm::normalize(Vec3(z - height(x + 1e-3F, y), z - height(x, y + 1e-3F), 1e-3F));
      positions.insert(positions.end(), {x, y, z});
      normals.insert(normals.end(), {normal.x, normal.y, normal.z});
      uvs.insert(uvs.end(), {x, y});
      if (row == cells || column == cells) continue;
      const std::uint32_t near = row * (cells + 1) + column;
      const std::uint32_t far = near + cells + 1;
      indices.insert(indices.end(), {near, near + 1, far + 1, near, far + 1, far});
    }
  }
  std::vector attributes = {raw_floats("POSITION", 3, positions), raw_floats("TEXCOORD_0", 2, uvs)};
  if (with_normals) attributes.push_back(raw_floats("NORMAL", 3, normals));
  return raw_primitive(attributes, indices);
}

std::optional<std::vector<baker::RawMesh>> corpus_meshes(const std::string& path) {
  const char* folder = std::getenv("KILN_CORPUS");
  if (folder == nullptr || !std::filesystem::exists(folder)) return std::nullopt;
  baker::FolderInputs inputs(folder);
  baker::Diagnostics diagnostics;
  return baker::import_model(path, inputs, diagnostics).value().meshes;
}

CookedMesh::CookedMesh(const baker::RawMesh& raw, const baker::MeshSettings& settings) {
  const Result<Mesh::Draft> draft = baker::cook_mesh(raw, settings);
  if (!draft) throw std::runtime_error(draft.error().message);
  bytes_ = write_blob(*draft);
  if (!verify_blob(BlobTraits<Mesh>::layout, bytes_.span())) throw std::runtime_error("the blob is not valid");
  if (const Result<> checked = check_mesh(mesh()); !checked) throw std::runtime_error(checked.error().message);
}

CookedMesh::CookedMesh(const baker::RawPrimitive& raw, const baker::MeshSettings& settings)
    : CookedMesh(baker::RawMesh{.primitives = {raw},
                                .morph_names = std::vector<std::string>(raw.morph_targets.size()),
                                .morph_weights = Floats(raw.morph_targets.size())},
                 settings) {}

std::vector<Floats> CookedMesh::drawn(std::string_view semantic, std::size_t index) const {
  const VertexAttribute attribute = attribute_of(primitive(index), semantic);
  if (!attribute) return {};
  return at_indices(primitive(index), read_attribute(primitive(index), attribute));
}

std::vector<Floats> CookedMesh::drawn_offsets(std::string_view semantic, std::uint32_t target) const {
  for (const MorphedAttribute morph : primitive().morphs()) {
    const auto found = std::ranges::find(morph.targets(), target);
    if (morph.semantic() != semantic || found == morph.targets().end()) continue;
    const std::size_t size = std::size_t{primitive().vertex_count()} * morph.components();
    return at_indices(primitive(), morph.offsets().subspan((found - morph.targets().begin()) * size, size));
  }
  return {};
}

std::vector<Corners> CookedMesh::triangles(std::size_t level) const {
  std::vector<Corners> all;
  for (const MeshPrimitive each : mesh().primitives()) {
    if (each.topology() != Topology::Triangles) continue;
    const std::vector<Vec3> positions = read_positions(mesh(), each);
    const Indices indices = read_indices(each, level);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      all.push_back({positions[indices[i]], positions[indices[i + 1]], positions[indices[i + 2]]});
    }
  }
  return all;
}

}  // namespace kiln::test
