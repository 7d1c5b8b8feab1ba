#include "export/material_exporter.hpp"

#include <string>
#include <string_view>
#include <utility>

#include "export/write_vector.hpp"
#include "kiln/baker/json_writer.hpp"
#include "kiln/materials.hpp"

namespace kiln::cli {
namespace {

class MaterialJson {
 public:
  MaterialJson(TextureExporter& textures, GlbFile& file, std::uint32_t uv_sets, bool has_tangents)
      : textures_(textures), file_(file), uv_sets_(uv_sets), has_tangents_(has_tangents && uv_sets != 0) {}

  Result<std::string> write(Material material) && {
    json_.begin_object();
    write_core(material);
    if (material.unlit()) extension("KHR_materials_unlit");
    write_single_factors(material);
    write_layers(material);
    write_interior(material);
    if (has_extensions_) json_.end_object().end_object();
    json_.end_object();
    if (!status_) return status_.error();
    return std::move(text_);
  }

 private:
  void write_core(Material material) {
    json_.key("pbrMetallicRoughness").begin_object();
    factor("baseColorFactor", material.base_color());
    factor("metallicFactor", material.metallic());
    factor("roughnessFactor", material.roughness());
    slot("baseColorTexture", material.base_color_texture());
    slot("metallicRoughnessTexture", material.metallic_roughness_texture());
    json_.end_object();
    slot("normalTexture", material.normal_texture(), "scale");
    slot("occlusionTexture", material.occlusion_texture(), "strength");
    slot("emissiveTexture", material.emissive_texture());
    factor("emissiveFactor", material.emissive());
    if (material.alpha_mode() == AlphaMode::Blend) json_.key("alphaMode").string("BLEND");
    if (material.alpha_mode() == AlphaMode::Mask) {
      json_.key("alphaMode").string("MASK");
      factor("alphaCutoff", material.alpha_cutoff());
    }
    if (material.double_sided()) json_.key("doubleSided").boolean(true);
  }

  void write_single_factors(Material material) {
    const Material defaults;
    if (material.emissive_strength() != defaults.emissive_strength()) {
      extension("KHR_materials_emissive_strength").factor("emissiveStrength", material.emissive_strength());
    }
    if (material.ior() != defaults.ior()) extension("KHR_materials_ior").factor("ior", material.ior());
    if (material.dispersion() != defaults.dispersion()) {
      extension("KHR_materials_dispersion").factor("dispersion", material.dispersion());
    }
  }

  void write_layers(Material material) {
    const bool has_tangent_space = has_tangents_ || is_usable(material.normal_texture());
    if (const MaterialAnisotropy anisotropy = material.anisotropy(); anisotropy && has_tangent_space) {
      extension("KHR_materials_anisotropy");
      factor("anisotropyStrength", anisotropy.strength());
      factor("anisotropyRotation", anisotropy.rotation());
      slot("anisotropyTexture", anisotropy.texture());
    }
    if (const MaterialClearcoat clearcoat = material.clearcoat()) {
      extension("KHR_materials_clearcoat");
      factor("clearcoatFactor", clearcoat.factor());
      factor("clearcoatRoughnessFactor", clearcoat.roughness());
      slot("clearcoatTexture", clearcoat.texture());
      slot("clearcoatRoughnessTexture", clearcoat.roughness_texture());
      if (has_tangent_space) slot("clearcoatNormalTexture", clearcoat.normal_texture(), "scale");
    }
    if (const MaterialIridescence iridescence = material.iridescence()) {
      extension("KHR_materials_iridescence");
      factor("iridescenceFactor", iridescence.factor());
      factor("iridescenceIor", iridescence.ior());
      factor("iridescenceThicknessMinimum", iridescence.thickness_min());
      factor("iridescenceThicknessMaximum", iridescence.thickness_max());
      slot("iridescenceTexture", iridescence.texture());
      slot("iridescenceThicknessTexture", iridescence.thickness_texture());
    }
    if (const MaterialSheen sheen = material.sheen()) {
      extension("KHR_materials_sheen");
      factor("sheenColorFactor", sheen.color());
      factor("sheenRoughnessFactor", sheen.roughness());
      slot("sheenColorTexture", sheen.color_texture());
      slot("sheenRoughnessTexture", sheen.roughness_texture());
    }
    if (const MaterialSpecular specular = material.specular()) {
      extension("KHR_materials_specular");
      factor("specularFactor", specular.factor());
      factor("specularColorFactor", specular.color());
      slot("specularTexture", specular.texture());
      slot("specularColorTexture", specular.color_texture());
    }
    if (const MaterialSpecularGlossiness glossy = material.specular_glossiness()) {
      extension("KHR_materials_pbrSpecularGlossiness");
      factor("diffuseFactor", glossy.diffuse());
      factor("specularFactor", glossy.specular());
      factor("glossinessFactor", glossy.glossiness());
      slot("diffuseTexture", glossy.diffuse_texture());
      slot("specularGlossinessTexture", glossy.specular_glossiness_texture());
    }
  }

  void write_interior(Material material) {
    if (const MaterialDiffuseTransmission diffuse = material.diffuse_transmission()) {
      extension("KHR_materials_diffuse_transmission");
      factor("diffuseTransmissionFactor", diffuse.factor());
      factor("diffuseTransmissionColorFactor", diffuse.color());
      slot("diffuseTransmissionTexture", diffuse.texture());
      slot("diffuseTransmissionColorTexture", diffuse.color_texture());
    }
    if (const MaterialTransmission transmission = material.transmission()) {
      extension("KHR_materials_transmission");
      factor("transmissionFactor", transmission.factor());
      slot("transmissionTexture", transmission.texture());
    }
    if (const MaterialVolume volume = material.volume()) {
      extension("KHR_materials_volume");
      factor("thicknessFactor", volume.thickness());
      if (volume.attenuation_distance() > 0) factor("attenuationDistance", volume.attenuation_distance());
      factor("attenuationColor", volume.attenuation_color());
      slot("thicknessTexture", volume.thickness_texture());
    }
  }

  // Starts its object, and ends that of the one before.
  MaterialJson& extension(std::string_view name) {
    if (std::exchange(has_extensions_, true)) {
      json_.end_object();
    } else {
      json_.key("extensions").begin_object();
    }
    file_.use_extension(name);
    json_.key(name).begin_object();
    return *this;
  }

  void factor(std::string_view key, float value) { json_.key(key).number(value); }

  template <class Vector>
  void factor(std::string_view key, const Vector& value) {
    write_vector(json_, key, value);
  }

  bool is_usable(TextureSlot used) const { return used && used.image() && used.uv_set() < uv_sets_; }

  void slot(std::string_view key, TextureSlot used, std::string_view strength_key = "") {
    if (!status_ || !is_usable(used)) return;
    const Result<std::uint32_t> texture = textures_.add(used);
    if (!texture) {
      status_ = texture.error();
      return;
    }
    json_.key(key).begin_object().key("index").uint64(*texture);
    if (used.uv_set() != 0) json_.key("texCoord").uint64(used.uv_set());
    if (!strength_key.empty()) factor(strength_key, used.strength());
    if (used.uv_offset() != Vec2(0) || used.uv_rotation() != 0 || used.uv_scale() != Vec2(1)) {
      file_.use_extension("KHR_texture_transform");
      json_.key("extensions").begin_object().key("KHR_texture_transform").begin_object();
      factor("rotation", used.uv_rotation());
      factor("offset", used.uv_offset());
      factor("scale", used.uv_scale());
      json_.end_object().end_object();
    }
    json_.end_object();
  }

  TextureExporter& textures_;
  GlbFile& file_;
  std::uint32_t uv_sets_;
  bool has_tangents_;
  std::string text_;
  baker::JsonWriter json_{text_};
  bool has_extensions_ = false;
  Result<> status_;
};

}  // namespace

Result<std::uint32_t> MaterialExporter::add(Asset asset, std::uint32_t uv_sets, bool has_tangents) {
  const std::tuple key(asset, uv_sets, has_tangents);
  if (const auto known = materials_.find(key); known != materials_.end()) return known->second;
  const Result<Blob<Material>> blob = content_.blob<Material>(asset);
  if (!blob) return blob.error();
  const Result<std::string> text = MaterialJson(textures_, file_, uv_sets, has_tangents).write(**blob);
  if (!text) return text.error();
  return materials_[key] = file_.add_once("materials", *text);
}

}  // namespace kiln::cli
