#include <deque>
#include <type_traits>
#include <vector>

#include "import/gltf_material.hpp"
#include "import/gltf_rules.hpp"

namespace kiln::baker {
namespace material_table {
namespace {

using Draft = Material::Draft;
using enum ImageRole;

constexpr FactorRange kAnyNumber{.least = std::numeric_limits<float>::lowest()};
constexpr FactorRange kFromZero{.least = 0};
constexpr FactorRange kFromOne{.least = 1};

// The words for an extension that has a table of its own in the material.
template <auto table>
struct Within {
  using Fields = std::remove_reference_t<decltype(*(Draft().*table))>;

  template <auto member>
  static constexpr MaterialProperty factor(std::string_view key, FactorRange range = kUnitRange) {
    return {.key = key, .field = &field_in<table, member>, .range = range};
  }

  template <auto member>
  static constexpr MaterialProperty slot(std::string_view key, ImageRole role) {
    return {.key = key, .field = &field_in<table, member>, .role = role};
  }

  static void add_to(Draft& material) { (material.*table).emplace(); }
};

struct Anisotropy : Within<&Draft::anisotropy> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::strength>("anisotropyStrength"),
      factor<&Fields::rotation>("anisotropyRotation", kAnyNumber),
      slot<&Fields::texture>("anisotropyTexture", Rgb),
  };
};

struct Clearcoat : Within<&Draft::clearcoat> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::factor>("clearcoatFactor"),
      factor<&Fields::roughness>("clearcoatRoughnessFactor"),
      slot<&Fields::texture>("clearcoatTexture", Red),
      slot<&Fields::roughness_texture>("clearcoatRoughnessTexture", Green),
      slot<&Fields::normal_texture>("clearcoatNormalTexture", Normal),
  };
};

struct DiffuseTransmission : Within<&Draft::diffuse_transmission> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::factor>("diffuseTransmissionFactor"),
      factor<&Fields::color>("diffuseTransmissionColorFactor"),
      slot<&Fields::texture>("diffuseTransmissionTexture", Alpha),
      slot<&Fields::color_texture>("diffuseTransmissionColorTexture", Color),
  };
};

struct Iridescence : Within<&Draft::iridescence> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::factor>("iridescenceFactor"),
      factor<&Fields::ior>("iridescenceIor", kFromOne),
      factor<&Fields::thickness_min>("iridescenceThicknessMinimum", kFromZero),
      factor<&Fields::thickness_max>("iridescenceThicknessMaximum", kFromZero),
      slot<&Fields::texture>("iridescenceTexture", Red),
      slot<&Fields::thickness_texture>("iridescenceThicknessTexture", Green),
  };
};

struct Sheen : Within<&Draft::sheen> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::color>("sheenColorFactor"),
      factor<&Fields::roughness>("sheenRoughnessFactor"),
      slot<&Fields::color_texture>("sheenColorTexture", Color),
      slot<&Fields::roughness_texture>("sheenRoughnessTexture", Alpha),
  };
};

struct Specular : Within<&Draft::specular> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::factor>("specularFactor"),
      factor<&Fields::color>("specularColorFactor", kFromZero),
      slot<&Fields::texture>("specularTexture", Alpha),
      slot<&Fields::color_texture>("specularColorTexture", Color),
  };
};

struct SpecularGlossiness : Within<&Draft::specular_glossiness> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::diffuse>("diffuseFactor"),
      factor<&Fields::specular>("specularFactor"),
      factor<&Fields::glossiness>("glossinessFactor"),
      slot<&Fields::diffuse_texture>("diffuseTexture", ColorAndCoverage),
      slot<&Fields::specular_glossiness_texture>("specularGlossinessTexture", ColorAndData),
  };
};

struct Transmission : Within<&Draft::transmission> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::factor>("transmissionFactor"),
      slot<&Fields::texture>("transmissionTexture", Red),
  };
};

struct Volume : Within<&Draft::volume> {
  static constexpr MaterialProperty kProperties[] = {
      factor<&Fields::thickness>("thicknessFactor", kFromZero),
      factor<&Fields::attenuation_distance>("attenuationDistance", kFromZero),
      factor<&Fields::attenuation_color>("attenuationColor"),
      slot<&Fields::thickness_texture>("thicknessTexture", Green),
  };
};

constexpr MaterialProperty kDispersion[] = {{"dispersion", &field_of<&Draft::dispersion>, kFromZero}};
constexpr MaterialProperty kEmissiveStrength[] = {
    {"emissiveStrength", &field_of<&Draft::emissive_strength>, kFromZero}};
constexpr MaterialProperty kIor[] = {{"ior", &field_of<&Draft::ior>, {.least = 1, .or_zero = true}}};

constexpr MaterialExtension kExtensions[] = {
    {"KHR_materials_anisotropy", Anisotropy::kProperties, Anisotropy::add_to},
    {"KHR_materials_clearcoat", Clearcoat::kProperties, Clearcoat::add_to},
    {"KHR_materials_diffuse_transmission", DiffuseTransmission::kProperties, DiffuseTransmission::add_to},
    {"KHR_materials_dispersion", kDispersion},
    {"KHR_materials_emissive_strength", kEmissiveStrength},
    {"KHR_materials_ior", kIor},
    {"KHR_materials_iridescence", Iridescence::kProperties, Iridescence::add_to},
    {"KHR_materials_pbrSpecularGlossiness", SpecularGlossiness::kProperties, SpecularGlossiness::add_to},
    {"KHR_materials_sheen", Sheen::kProperties, Sheen::add_to},
    {"KHR_materials_specular", Specular::kProperties, Specular::add_to},
    {"KHR_materials_transmission", Transmission::kProperties, Transmission::add_to},
    {"KHR_materials_unlit", {}, [](Draft& material) { material.unlit = true; }},
    {"KHR_materials_volume", Volume::kProperties, Volume::add_to},
};

}  // namespace
}  // namespace material_table

namespace rule {
namespace {

constexpr int kMagFilters[] = {9728, 9729};
constexpr int kMinFilters[] = {9728, 9729, 9984, 9985, 9986, 9987};
constexpr int kWraps[] = {10497, 33071, 33648};
constexpr GltfRule kSampler[] = {
    integer("magFilter", kMagFilters),
    integer("minFilter", kMinFilters),
    integer("wrapS", kWraps),
    integer("wrapT", kWraps),
};
constexpr GltfRule kImage[] = {text("uri"), index("bufferView", "bufferViews")};
constexpr GltfRule kOtherSource[] = {index("source", "images")};
constexpr GltfRule kTextureExtensions[] = {
    object("EXT_texture_webp", kOtherSource),
    object("KHR_texture_basisu", kOtherSource),
};
constexpr GltfRule kTexture[] = {
    index("sampler", "samplers"),
    index("source", "images"),
    object("extensions", kTextureExtensions),
};

constexpr GltfRule kUvTransform[] = {
    numbers("offset", 2),
    number("rotation"),
    numbers("scale", 2),
    integer("texCoord"),
};
constexpr GltfRule kSlotExtensions[] = {object("KHR_texture_transform", kUvTransform)};
constexpr GltfRule kSlot[] = {
    required(index("index", "textures")),  integer("texCoord"), number("scale"), number("strength"),
    object("extensions", kSlotExtensions),
};
constexpr GltfRule kPbr[] = {
    numbers("baseColorFactor", 4),
    number("metallicFactor"),
    number("roughnessFactor"),
    object("baseColorTexture", kSlot),
    object("metallicRoughnessTexture", kSlot),
};
constexpr std::string_view kAlphaModes[] = {"OPAQUE", "MASK", "BLEND"};

GltfRule rule_for(const MaterialProperty& property) {
  if (std::holds_alternative<MaterialField<float>>(property.field)) return number(property.key);
  if (std::holds_alternative<MaterialField<Vec3>>(property.field)) return numbers(property.key, 3);
  if (std::holds_alternative<MaterialField<Vec4>>(property.field)) return numbers(property.key, 4);
  return object(property.key, kSlot);
}

// A rule points at its members, so they are all kept together.
struct MaterialRules {
  MaterialRules() {
    for (const MaterialExtension& extension : material_extensions()) {
      std::vector<GltfRule>& members = properties.emplace_back();
      for (const MaterialProperty& property : extension.properties) members.push_back(rule_for(property));
      extensions.push_back(object(extension.name, members));
    }
    material = {
        text("name"),
        object("pbrMetallicRoughness", kPbr),
        object("normalTexture", kSlot),
        object("occlusionTexture", kSlot),
        object("emissiveTexture", kSlot),
        numbers("emissiveFactor", 3),
        text("alphaMode", kAlphaModes),
        number("alphaCutoff"),
        boolean("doubleSided"),
        object("extensions", extensions),
    };
    top_level = {
        objects("images", kImage),
        objects("samplers", kSampler),
        objects("textures", kTexture),
        objects("materials", material),
    };
  }

  std::deque<std::vector<GltfRule>> properties;
  std::vector<GltfRule> extensions;
  std::vector<GltfRule> material;
  std::vector<GltfRule> top_level;
};

}  // namespace
}  // namespace rule

std::span<const MaterialExtension> material_extensions() {
  return material_table::kExtensions;
}

std::span<const GltfRule> material_rules() {
  static const rule::MaterialRules rules;
  return rules.top_level;
}

}  // namespace kiln::baker
