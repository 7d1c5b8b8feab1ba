// A primitive while it is cooked: an indexed list of shapes, with its attributes as floats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/ext/vector_double3.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/raw_mesh.hpp"

namespace kiln::baker {

// One attribute, or one morph target's offsets for it.
struct Channel {
  std::string semantic;
  ElementFormat format;       // that it is to be stored in
  std::size_t width = 0;      // floats for each vertex
  std::vector<float> values;  // of a custom attribute, its padded bytes, which are only ever copied

  static Channel of_floats(std::string semantic, std::uint8_t width, std::size_t vertex_count);

  bool is_custom() const { return semantic.starts_with('_'); }
  float* at(std::size_t vertex) { return values.data() + vertex * width; }
  const float* at(std::size_t vertex) const { return values.data() + vertex * width; }

  // In doubles, where products of any floats neither overflow nor vanish.
  glm::dvec3 xyz(std::size_t vertex) const { return {at(vertex)[0], at(vertex)[1], at(vertex)[2]}; }
  void set_xyz(std::size_t vertex, const glm::dvec3& value);
};

// Null if there is none. Adding a channel to the list ends the pointer's life.
Channel* find_channel(std::vector<Channel>& channels, std::string_view semantic);
const Channel* find_channel(const std::vector<Channel>& channels, std::string_view semantic);

// Every vertex is used. Adding zero to a value that may be -0 lets it weld with 0, so each stage does.
struct Geometry {
  Topology topology = Topology::Triangles;
  std::size_t vertex_count = 0;
  std::vector<Channel> attributes;
  std::vector<std::vector<Channel>> targets;
  std::vector<std::uint32_t> indices;
  std::vector<std::vector<std::uint32_t>> coarser_indices;  // for each further level of detail; triangles only

  Channel& positions() { return *find_channel(attributes, "POSITION"); }
  const Channel& positions() const { return *find_channel(attributes, "POSITION"); }

  // The attributes, and then the offsets.
  std::vector<const Channel*> channels() const;

  // An attribute with one target applied in full.
  Channel morphed(std::string_view semantic, std::size_t target) const;

  // Vertex i becomes a copy of the present vertex `sources[i]`. The caller renumbers the indices.
  void rearrange(std::span<const std::uint32_t> sources);
};

// How stored positions become the mesh's units.
struct PositionGrid {
  Vec3 offset{0};
  Vec3 scale{1};

  // In floats, as a reader computes it.
  Vec3 place(const float* stored) const { return offset + scale * Vec3(stored[0], stored[1], stored[2]); }
};

}  // namespace kiln::baker
