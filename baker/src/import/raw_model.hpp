// A model as the importer leaves it: checked, free of parser types, and with its bytes still where the files had them.
// Every index in it is in range, and every number is finite.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kiln/assets.hpp"
#include "kiln/bytes.hpp"
#include "kiln/math.hpp"

namespace kiln::baker {

constexpr std::size_t size_of(AttributeType type) {
  constexpr std::size_t kSizes[] = {1, 1, 2, 2, 4, 4};
  return kSizes[static_cast<std::size_t>(type)];
}

constexpr std::size_t round_up_to_4(std::size_t size) {
  return (size + 3) / 4 * 4;
}

// A scalar, a vector or a matrix.
struct ElementFormat {
  AttributeType type = AttributeType::Float;
  std::uint8_t components = 1;  // in one column
  std::uint8_t columns = 1;
  bool normalized = false;

  // The columns of a matrix are padded to four bytes.
  std::size_t size() const {
    const std::size_t column = components * size_of(type);
    return columns == 1 ? column : columns * round_up_to_4(column);
  }
};

// At least one element. They need not be aligned.
struct RawArray {
  ElementFormat format;
  std::size_t count = 0;
  std::size_t stride = 0;
  Bytes bytes;

  const std::byte* at(std::size_t index) const { return bytes.data() + index * stride; }
};

struct RawAttribute {
  std::string semantic;
  RawArray values;
};

struct RawPrimitive {
  Topology topology = Topology::Triangles;
  std::vector<RawAttribute> attributes;  // sorted by semantic, equally long, and with a POSITION of three components
  std::vector<std::uint32_t> indices;    // empty if it is not indexed
  std::int32_t material = -1;
};

struct RawMesh {
  std::string name;
  std::vector<RawPrimitive> primitives;  // those that draw something; there may be none
};

struct RawImage {
  std::string path;  // in the project; empty if the image is embedded
  ImageFormat format = ImageFormat::Png;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Bytes bytes;
};

struct RawTexture {
  Nested<TextureSlot::Draft> Material::Draft::*slot = nullptr;
  TextureSlot::Draft settings;  // all but the image
  std::int32_t image = 0;
};

struct RawMaterial {
  std::string name;
  Material::Draft settings;  // all but the texture slots
  std::vector<RawTexture> textures;
};

struct RawTransform {
  Vec3 position{0, 0, 0};
  Quat rotation;  // of unit length
  Vec3 scale{1, 1, 1};
};

struct RawNode {
  std::string name;
  std::string kiln_id;       // empty, or a valid id that no other node has
  std::int32_t parent = -1;  // always an earlier node
  bool in_scene = false;     // whether the default scene has it; if so, it has the parent too
  RawTransform transform;
  std::int32_t mesh = -1;
  std::uint32_t index = 0;  // in the file
  bool has_extras = false;  // besides kiln_id
};

struct RawModel {
  std::vector<RawNode> nodes;  // depth first, in file order, the default scene's first
  std::vector<RawMesh> meshes;
  std::vector<RawMaterial> materials;
  std::vector<std::optional<RawImage>> images;  // absent where no material uses one
};

}  // namespace kiln::baker
