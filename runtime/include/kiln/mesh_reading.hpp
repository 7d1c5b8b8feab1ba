// Decodes a mesh on the CPU, for tools and physics. A renderer needs none of this but check_mesh().
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "kiln/meshes.hpp"
#include "kiln/result.hpp"

namespace kiln {

// Loading checks that a blob's fields lie within it. This checks that they agree with each other: that every stream,
// attribute, range, index and morph target is in bounds. The functions below need a mesh that would pass.
[[nodiscard]] Result<> check_mesh(Mesh mesh);

constexpr std::size_t corners_per_shape(Topology topology) {
  return static_cast<std::size_t>(topology) + 1;
}

// The bytes that it takes in each vertex, with padding.
std::size_t attribute_size(VertexAttribute attribute);

// False if there is none.
VertexAttribute attribute_of(MeshPrimitive primitive, std::string_view semantic);

// `components * columns` numbers for each vertex, as a vertex shader would get them.
std::vector<float> read_attribute(MeshPrimitive primitive, VertexAttribute attribute);

// In the mesh's units, whether or not it is quantised.
std::vector<Vec3> read_positions(Mesh mesh, MeshPrimitive primitive);

std::vector<std::uint32_t> read_indices(MeshPrimitive primitive, std::size_t level = 0);

}  // namespace kiln
