// Builds raw meshes in view of a test, and reads cooked ones as a game would.
#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_double3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cook/mesh/cook_mesh.hpp"
#include "kiln/mesh_reading.hpp"

namespace kiln::test {

using Floats = std::vector<float>;
using Indices = std::vector<std::uint32_t>;
using Corners = std::array<glm::dvec3, 3>;

// The numbers must include any padding.
template <class Number>
baker::RawAttribute raw_attribute(std::string semantic, baker::ElementFormat format, std::vector<Number> numbers) {
  const std::size_t stride = baker::round_up_to_4(format.size());
  const std::size_t count = numbers.size() * sizeof(Number) / stride;
  return {std::move(semantic), {format, count, stride, Bytes::adopt(std::move(numbers))}};
}

baker::RawAttribute raw_floats(std::string semantic, std::uint8_t components, Floats numbers);

// Sorts the attributes, as the importer does.
baker::RawPrimitive raw_primitive(std::vector<baker::RawAttribute> attributes, Indices indices = {},
                                  baker::PrimitiveMode mode = baker::PrimitiveMode::Triangles);

// A sheet of cells by cells squares, from 0 to 1 in x and y, whose z is given by `height`. It has smooth normals if
// asked, and coordinates that are x and y.
baker::RawPrimitive raw_sheet(std::uint32_t cells, float (*height)(float x, float y), bool with_normals = true);

// The meshes of a model in the corpus, or nothing without the corpus.
std::optional<std::vector<baker::RawMesh>> corpus_meshes(const std::string& path);

// Throws unless the mesh cooks, and the blob passes every check.
class CookedMesh {
 public:
  explicit CookedMesh(const baker::RawMesh& raw, const baker::MeshSettings& settings = {});
  explicit CookedMesh(const baker::RawPrimitive& raw, const baker::MeshSettings& settings = {});

  const Bytes& bytes() const { return bytes_; }
  Mesh mesh() const { return Mesh::root(bytes_.data()); }
  MeshPrimitive primitive(std::size_t index = 0) const { return mesh().primitives()[index]; }

  // A value for each index, in the order of drawing.
  std::vector<Floats> drawn(std::string_view semantic, std::size_t index = 0) const;
  std::vector<Floats> drawn_offsets(std::string_view semantic, std::uint32_t target) const;

  // Of all primitives.
  std::vector<Corners> triangles(std::size_t level = 0) const;

 private:
  Bytes bytes_;
};

}  // namespace kiln::test
