// Gathers what glTF spreads over materials, textures, samplers and their extensions.
#pragma once

#include <limits>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "import/raw_material.hpp"

namespace tinygltf {
struct Material;
struct Sampler;
struct Texture;
}  // namespace tinygltf

namespace kiln::baker {

struct FactorRange {
  float least = 0;
  float most = std::numeric_limits<float>::max();
  bool or_zero = false;
};

inline constexpr FactorRange kUnitRange{0, 1};

// The MaterialField for a member of the material, and for a member of one of its extensions.
template <auto member>
auto& field_of(Material::Draft& material) {
  return material.*member;
}

template <auto extension, auto member>
auto& field_in(Material::Draft& material) {
  return (*(material.*extension)).*member;
}

// A factor or a texture slot: its key in glTF, and where Kiln keeps it.
struct MaterialProperty {
  std::string_view key;
  std::variant<MaterialField<float>, MaterialField<Vec3>, MaterialField<Vec4>,
               MaterialField<Nested<TextureSlot::Draft>>>
      field;
  FactorRange range;
  ImageRole role = ImageRole::Color;
};

struct MaterialExtension {
  std::string_view name;
  std::span<const MaterialProperty> properties;
  void (*add_to)(Material::Draft&) = nullptr;  // null if its properties have fields in every material
};

// Both the rules and the reading follow this table.
std::span<const MaterialExtension> material_extensions();

// The JSON that these came from must have passed check_gltf_json().
RawMaterial to_raw_material(const tinygltf::Material& material, const std::vector<tinygltf::Texture>& textures,
                            const std::vector<tinygltf::Sampler>& samplers);

}  // namespace kiln::baker
