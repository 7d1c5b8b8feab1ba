#include "import/gltf_material.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace kiln::baker {
namespace {

using Draft = Material::Draft;
using Slot = Nested<TextureSlot::Draft>;

float to_float(const tinygltf::Value& number) {
  return static_cast<float>(number.GetNumberAsDouble());
}

Vec2 to_vec2(const tinygltf::Value& array) {
  return {to_float(array.Get(0)), to_float(array.Get(1))};
}

std::vector<double> numbers_of(const tinygltf::Value& array) {
  std::vector<double> numbers;
  for (const tinygltf::Value& number : array.Get<tinygltf::Value::Array>())
    numbers.push_back(number.GetNumberAsDouble());
  return numbers;
}

// The core image comes first: every renderer can decode it.
int image_of(const tinygltf::Texture& texture) {
  if (texture.source >= 0) return texture.source;
  for (const char* name : {"EXT_texture_webp", "KHR_texture_basisu"}) {
    const auto extension = texture.extensions.find(name);
    if (extension != texture.extensions.end() && extension->second.Has("source")) {
      return extension->second.Get("source").GetNumberAsInt();
    }
  }
  return -1;
}

TextureFilter to_filter(int filter) {
  switch (filter) {
    case TINYGLTF_TEXTURE_FILTER_NEAREST:
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST:
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR:
      return TextureFilter::Nearest;
    case TINYGLTF_TEXTURE_FILTER_LINEAR:
    case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST:
    case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR:
      return TextureFilter::Linear;
    default:
      return TextureFilter::Auto;
  }
}

MipFilter to_mip_filter(int filter) {
  switch (filter) {
    case TINYGLTF_TEXTURE_FILTER_NEAREST:
    case TINYGLTF_TEXTURE_FILTER_LINEAR:
      return MipFilter::Off;
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST:
    case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST:
      return MipFilter::Nearest;
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR:
    case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR:
      return MipFilter::Linear;
    default:
      return MipFilter::Auto;
  }
}

TextureWrap to_wrap(int wrap) {
  if (wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return TextureWrap::ClampToEdge;
  return wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::MirroredRepeat : TextureWrap::Repeat;
}

AlphaMode to_alpha_mode(const std::string& mode) {
  if (mode == "MASK") return AlphaMode::Mask;
  return mode == "BLEND" ? AlphaMode::Blend : AlphaMode::Opaque;
}

void apply_sampler(const tinygltf::Sampler& sampler, TextureSlot::Draft& slot) {
  slot.mag_filter = to_filter(sampler.magFilter);
  slot.min_filter = to_filter(sampler.minFilter);
  slot.mip_filter = to_mip_filter(sampler.minFilter);
  slot.wrap_u = to_wrap(sampler.wrapS);
  slot.wrap_v = to_wrap(sampler.wrapT);
}

void apply_uv_transform(const tinygltf::Value& transform, TextureSlot::Draft& slot) {
  if (transform.Has("offset")) slot.uv_offset = to_vec2(transform.Get("offset"));
  if (transform.Has("rotation")) slot.uv_rotation = to_float(transform.Get("rotation"));
  if (transform.Has("scale")) slot.uv_scale = to_vec2(transform.Get("scale"));
  if (transform.Has("texCoord")) slot.uv_set = transform.Get("texCoord").GetNumberAsInt();
}

// tinygltf has types for the core's slots, and leaves those of extensions as JSON.
tinygltf::NormalTextureInfo to_texture_info(const tinygltf::Value& slot) {
  tinygltf::NormalTextureInfo info;
  info.index = slot.Get("index").GetNumberAsInt();
  if (slot.Has("texCoord")) info.texCoord = slot.Get("texCoord").GetNumberAsInt();
  if (slot.Has("scale")) info.scale = slot.Get("scale").GetNumberAsDouble();
  if (slot.Has("extensions")) info.extensions = slot.Get("extensions").Get<tinygltf::Value::Object>();
  return info;
}

class MaterialReader {
 public:
  MaterialReader(const std::vector<tinygltf::Texture>& textures, const std::vector<tinygltf::Sampler>& samplers)
      : textures_(textures), samplers_(samplers) {}

  RawMaterial read(const tinygltf::Material& material) && {
    raw_.name = material.name;
    read_core(material);
    for (const MaterialExtension& extension : material_extensions()) {
      const auto found = material.extensions.find(std::string(extension.name));
      if (found != material.extensions.end()) read_extension(extension, found->second);
    }
    apply_alpha_mode();
    raw_.tangent_uv_set = tangent_uv_set();
    return std::move(raw_);
  }

 private:
  void read_core(const tinygltf::Material& material) {
    const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    Draft& draft = raw_.settings;
    draft.base_color = clamped<Vec4>(pbr.baseColorFactor, kUnitRange, "pbrMetallicRoughness.baseColorFactor");
    draft.metallic = clamped(pbr.metallicFactor, kUnitRange, "pbrMetallicRoughness.metallicFactor");
    draft.roughness = clamped(pbr.roughnessFactor, kUnitRange, "pbrMetallicRoughness.roughnessFactor");
    draft.emissive = clamped<Vec3>(material.emissiveFactor, kUnitRange, "emissiveFactor");
    draft.alpha_mode = to_alpha_mode(material.alphaMode);
    if (draft.alpha_mode == AlphaMode::Mask) draft.alpha_cutoff = clamped(material.alphaCutoff, {}, "alphaCutoff");
    draft.double_sided = material.doubleSided;

    add_slot(field_of<&Draft::base_color_texture>, ImageRole::ColorAndCoverage, pbr.baseColorTexture);
    add_slot(field_of<&Draft::metallic_roughness_texture>, ImageRole::GreenBlue, pbr.metallicRoughnessTexture);
    add_slot(field_of<&Draft::normal_texture>, ImageRole::Normal, material.normalTexture, material.normalTexture.scale);
    add_slot(field_of<&Draft::occlusion_texture>, ImageRole::Red, material.occlusionTexture,
             clamped(material.occlusionTexture.strength, kUnitRange, "occlusionTexture.strength"));
    add_slot(field_of<&Draft::emissive_texture>, ImageRole::Color, material.emissiveTexture);
  }

  void read_extension(const MaterialExtension& extension, const tinygltf::Value& object) {
    if (extension.add_to != nullptr) extension.add_to(raw_.settings);
    for (const MaterialProperty& property : extension.properties) {
      const std::string key(property.key);
      if (!object.Has(key)) continue;
      const std::string place = fmt::format("extensions.{}.{}", extension.name, key);
      std::visit([&](auto field) { read_property(field, property, object.Get(key), place); }, property.field);
    }
  }

  template <class T>
  void read_property(MaterialField<T> field, const MaterialProperty& property, const tinygltf::Value& value,
                     std::string_view place) {
    if constexpr (std::is_same_v<T, Slot>) {
      const tinygltf::NormalTextureInfo info = to_texture_info(value);
      add_slot(field, property.role, info, property.role == ImageRole::Normal ? info.scale : 1);
    } else if constexpr (std::is_same_v<T, float>) {
      field(raw_.settings) = clamped(value.GetNumberAsDouble(), property.range, place);
    } else {
      field(raw_.settings) = clamped<T>(numbers_of(value), property.range, place);
    }
  }

  float clamped(double number, FactorRange range, std::string_view place) {
    const auto value = static_cast<float>(number);
    const float allowed = range.or_zero && value == 0 ? 0 : std::clamp(value, range.least, range.most);
    if (allowed != value) {
      raw_.warnings.push_back({std::string(place), fmt::format("{} is out of range; {} is used", value, allowed)});
    }
    return allowed;
  }

  template <class Vector>
  Vector clamped(const std::vector<double>& numbers, FactorRange range, std::string_view place) {
    Vector vector;
    for (int i = 0; i < Vector::length(); ++i) vector[i] = clamped(numbers[i], range, place);
    return vector;
  }

  template <class TextureInfo>
  void add_slot(MaterialField<Slot> slot, ImageRole role, const TextureInfo& info, double strength = 1) {
    if (info.index < 0) return;
    const tinygltf::Texture& texture = textures_[info.index];
    RawTexture added{
        .slot = slot, .role = role, .image = image_of(texture), .core_texture = texture.source < 0 ? -1 : info.index};
    if (added.image < 0) return;
    added.settings.uv_set = info.texCoord;
    added.settings.strength = static_cast<float>(strength);
    if (texture.sampler >= 0) apply_sampler(samplers_[texture.sampler], added.settings);
    const auto transform = info.extensions.find("KHR_texture_transform");
    if (transform != info.extensions.end()) apply_uv_transform(transform->second, added.settings);
    raw_.textures.push_back(added);
  }

  void apply_alpha_mode() {
    const Draft& draft = raw_.settings;
    for (RawTexture& texture : raw_.textures) {
      if (texture.role != ImageRole::ColorAndCoverage) continue;
      if (draft.alpha_mode == AlphaMode::Opaque) texture.role = ImageRole::Color;
      if (draft.alpha_mode != AlphaMode::Mask) continue;
      const bool is_core = texture.slot == field_of<&Draft::base_color_texture>;
      const float factor = (is_core ? draft.base_color : draft.specular_glossiness->diffuse)[3];
      if (factor > 0 && factor >= draft.alpha_cutoff) {
        texture.least_alpha = static_cast<std::uint8_t>(std::ceil(draft.alpha_cutoff / factor * 255));
      }
    }
  }

  // A primitive has one tangent space. The core normal map, which is read first, has the first claim to it.
  std::int32_t tangent_uv_set() const {
    const auto set_of = [](const RawTexture& texture) { return static_cast<std::int32_t>(texture.settings.uv_set); };
    const auto normal = std::ranges::find(raw_.textures, ImageRole::Normal, &RawTexture::role);
    if (normal != raw_.textures.end()) return set_of(*normal);
    if (!raw_.settings.anisotropy) return -1;
    const MaterialField<Slot> slot = field_in<&Draft::anisotropy, &MaterialAnisotropy::Draft::texture>;
    const auto direction = std::ranges::find(raw_.textures, slot, &RawTexture::slot);
    return direction == raw_.textures.end() ? 0 : set_of(*direction);
  }

  const std::vector<tinygltf::Texture>& textures_;
  const std::vector<tinygltf::Sampler>& samplers_;
  RawMaterial raw_;
};

}  // namespace

RawMaterial to_raw_material(const tinygltf::Material& material, const std::vector<tinygltf::Texture>& textures,
                            const std::vector<tinygltf::Sampler>& samplers) {
  return MaterialReader(textures, samplers).read(material);
}

}  // namespace kiln::baker
