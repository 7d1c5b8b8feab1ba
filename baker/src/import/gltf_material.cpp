#include "import/gltf_material.hpp"

#include <tiny_gltf.h>

namespace kiln::baker {
namespace {

float to_float(const tinygltf::Value& number) {
  return static_cast<float>(number.GetNumberAsDouble());
}

Vec2 to_vec2(const tinygltf::Value& array) {
  return {to_float(array.Get(0)), to_float(array.Get(1))};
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
      return MipFilter::None;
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

void apply_uv_transform(const tinygltf::ExtensionMap& extensions, TextureSlot::Draft& slot) {
  const auto extension = extensions.find("KHR_texture_transform");
  if (extension == extensions.end()) return;
  const tinygltf::Value& transform = extension->second;
  if (transform.Has("offset")) slot.uv_offset = to_vec2(transform.Get("offset"));
  if (transform.Has("rotation")) slot.uv_rotation = to_float(transform.Get("rotation"));
  if (transform.Has("scale")) slot.uv_scale = to_vec2(transform.Get("scale"));
  if (transform.Has("texCoord")) slot.uv_set = transform.Get("texCoord").GetNumberAsInt();
}

Material::Draft settings_of(const tinygltf::Material& material) {
  const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  const std::vector<double>& color = pbr.baseColorFactor;
  const std::vector<double>& emissive = material.emissiveFactor;
  Material::Draft settings;
  settings.base_color = Vec4(color[0], color[1], color[2], color[3]);
  settings.metallic = static_cast<float>(pbr.metallicFactor);
  settings.roughness = static_cast<float>(pbr.roughnessFactor);
  settings.emissive = Vec3(emissive[0], emissive[1], emissive[2]);
  settings.alpha_mode = to_alpha_mode(material.alphaMode);
  if (settings.alpha_mode == AlphaMode::Mask) settings.alpha_cutoff = static_cast<float>(material.alphaCutoff);
  settings.double_sided = material.doubleSided;
  settings.unlit = material.extensions.contains("KHR_materials_unlit");
  return settings;
}

}  // namespace

RawMaterial to_raw_material(const tinygltf::Material& material, const std::vector<tinygltf::Texture>& textures,
                            const std::vector<tinygltf::Sampler>& samplers) {
  RawMaterial raw{.name = material.name, .settings = settings_of(material)};
  const auto add = [&](auto slot, const auto& use, double strength) {
    if (use.index < 0) return;
    const tinygltf::Texture& texture = textures[use.index];
    RawTexture added{.slot = slot, .image = image_of(texture)};
    if (added.image < 0) return;
    added.settings.uv_set = use.texCoord;
    added.settings.strength = static_cast<float>(strength);
    if (texture.sampler >= 0) apply_sampler(samplers[texture.sampler], added.settings);
    apply_uv_transform(use.extensions, added.settings);
    raw.textures.push_back(added);
  };
  add(&Material::Draft::base_color_texture, material.pbrMetallicRoughness.baseColorTexture, 1);
  add(&Material::Draft::metallic_roughness_texture, material.pbrMetallicRoughness.metallicRoughnessTexture, 1);
  add(&Material::Draft::normal_texture, material.normalTexture, material.normalTexture.scale);
  add(&Material::Draft::occlusion_texture, material.occlusionTexture, material.occlusionTexture.strength);
  add(&Material::Draft::emissive_texture, material.emissiveTexture, 1);
  return raw;
}

}  // namespace kiln::baker
