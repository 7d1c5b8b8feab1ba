#include "render/gpu_material.hpp"

#include <cmath>

namespace kiln::view {
namespace {

// Nothing is refracted: glass is only blended, and keeps this much of its alpha.
constexpr float kAlphaOfGlass = 0.25F;

// These two are laid out as in shaders/material.glsl.
struct SlotBlock {
  Vec3 to_u;  // from (u, v, 1)
  std::uint32_t uv_set;
  Vec3 to_v;
  float strength;
};

struct MaterialBlock {
  Vec4 base_color;
  Vec3 emissive;
  float alpha_cutoff;
  Vec3 specular;
  float metallic;
  float roughness;
  std::uint32_t is_blended;
  alignas(16) std::array<SlotBlock, kMaterialUnits> slots;
};

// By texture unit.
std::array<TextureSlot, kMaterialUnits> slots_of(Material material) {
  const MaterialSpecularGlossiness glossy = material.specular_glossiness();
  return {glossy ? glossy.diffuse_texture() : material.base_color_texture(),
          glossy ? glossy.specular_glossiness_texture() : material.metallic_roughness_texture(),
          material.normal_texture(), material.occlusion_texture(), material.emissive_texture()};
}

SlotBlock block_of(TextureSlot slot) {
  const Vec2 scale = slot.uv_scale();
  const float cosine = std::cos(slot.uv_rotation());
  const float sine = std::sin(slot.uv_rotation());
  return {.to_u = {cosine * scale.x, sine * scale.y, slot.uv_offset().x},
          .uv_set = slot.uv_set(),
          .to_v = {-sine * scale.x, cosine * scale.y, slot.uv_offset().y},
          .strength = slot.strength()};
}

MaterialBlock block_of(Material material, bool is_blended) {
  const MaterialSpecularGlossiness glossy = material.specular_glossiness();
  MaterialBlock block{.base_color = glossy ? glossy.diffuse() : material.base_color(),
                      .emissive = material.emissive() * material.emissive_strength(),
                      .alpha_cutoff = material.alpha_cutoff(),
                      .specular = glossy.specular(),
                      .metallic = material.metallic(),
                      .roughness = glossy ? 1 - glossy.glossiness() : material.roughness(),
                      .is_blended = is_blended};
  if (is_blended) block.base_color.w *= std::lerp(1.F, kAlphaOfGlass, material.transmission().factor());
  return block;
}

GLint wrap_for(TextureWrap wrap) {
  if (wrap == TextureWrap::ClampToEdge) return GL_CLAMP_TO_EDGE;
  return wrap == TextureWrap::MirroredRepeat ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

GLint min_filter_for(TextureSlot slot) {
  const bool is_nearest = slot.min_filter() == TextureFilter::Nearest;
  if (slot.mip_filter() == MipFilter::Off) return is_nearest ? GL_NEAREST : GL_LINEAR;
  if (slot.mip_filter() == MipFilter::Nearest) return is_nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
  return is_nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

void configure(const GlSampler& sampler, TextureSlot slot) {
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap_for(slot.wrap_u()));
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap_for(slot.wrap_v()));
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, min_filter_for(slot));
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                      slot.mag_filter() == TextureFilter::Nearest ? GL_NEAREST : GL_LINEAR);
}

}  // namespace

GpuMaterial::GpuMaterial(Material material, std::uint64_t key)
    : key_(key),
      features_{.is_masked = material.alpha_mode() == AlphaMode::Mask,
                .is_unlit = material.unlit(),
                .is_glossy = static_cast<bool>(material.specular_glossiness())},
      is_blended_(material.alpha_mode() == AlphaMode::Blend ||
                  (material.alpha_mode() == AlphaMode::Opaque && material.transmission().factor() > 0)),
      is_double_sided_(material.double_sided()) {
  MaterialBlock block = block_of(material, is_blended_);
  const std::array<TextureSlot, kMaterialUnits> slots = slots_of(material);
  for (unsigned unit = 0; unit < kMaterialUnits; ++unit) {
    block.slots[unit] = block_of(slots[unit]);
    if (slots[unit].uv_set() < kUvSets) images_[unit] = slots[unit].image();
    configure(samplers_[unit], slots[unit]);
  }
  upload<MaterialBlock>(block_, {&block, 1}, GL_STATIC_DRAW);
}

MaterialFeatures GpuMaterial::bind(FunctionRef<const GpuTexture*(Asset)> texture_of) const {
  MaterialFeatures features = features_;
  for (unsigned unit = 0; unit < kMaterialUnits; ++unit) {
    const GpuTexture* texture = texture_of(images_[unit]);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture != nullptr ? texture->texture : GLuint{0});
    glBindSampler(unit, samplers_[unit]);
    if (texture == nullptr) continue;
    features.slots |= 1U << unit;
    if (unit == kNormalUnit) features.rebuilds_z = texture->lacks_z;
  }
  glBindBufferBase(GL_UNIFORM_BUFFER, kMaterialBlock, block_);
  is_double_sided_ ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
  return features;
}

}  // namespace kiln::view
