#include "export/material_exporter.hpp"

#include "export/write_vector.hpp"

namespace kiln::cli {
namespace {

using baker::JsonWriter;

struct ImageType {
  std::string_view mime_type;
  std::string_view extension;  // empty for those that glTF itself has
};

// By ImageFormat.
constexpr ImageType kImageTypes[] = {
    {"image/png", ""},
    {"image/jpeg", ""},
    {"image/webp", "EXT_texture_webp"},
    {"image/ktx2", "KHR_texture_basisu"},
};

int filter_code(TextureFilter filter, MipFilter mips) {
  constexpr int kNearest = 9728;
  constexpr int kNearestMipmapNearest = 9984;
  constexpr int kNearestMipmapLinear = 9986;
  const int nearest = mips == MipFilter::None      ? kNearest
                      : mips == MipFilter::Nearest ? kNearestMipmapNearest
                                                   : kNearestMipmapLinear;
  return filter == TextureFilter::Nearest ? nearest : nearest + 1;
}

int wrap_code(TextureWrap wrap) {
  constexpr int kRepeat = 10497;
  constexpr int kClampToEdge = 33071;
  constexpr int kMirroredRepeat = 33648;
  if (wrap == TextureWrap::ClampToEdge) return kClampToEdge;
  return wrap == TextureWrap::MirroredRepeat ? kMirroredRepeat : kRepeat;
}

std::string sampler_of(TextureSlot slot) {
  std::string text;
  JsonWriter json(text);
  json.begin_object();
  if (slot.mag_filter() != TextureFilter::Auto) {
    json.key("magFilter").int64(filter_code(slot.mag_filter(), MipFilter::None));
  }
  if (slot.min_filter() != TextureFilter::Auto) {
    json.key("minFilter").int64(filter_code(slot.min_filter(), slot.mip_filter()));
  }
  json.key("wrapS").int64(wrap_code(slot.wrap_u())).key("wrapT").int64(wrap_code(slot.wrap_v())).end_object();
  return text;
}

JsonWriter& begin_extension(JsonWriter& json, std::string_view name, GlbFile& file) {
  file.use_extension(name);
  return json.key("extensions").begin_object().key(name).begin_object();
}

void write_uv_transform(JsonWriter& json, TextureSlot slot, GlbFile& file) {
  if (slot.uv_offset() == Vec2(0) && slot.uv_rotation() == 0 && slot.uv_scale() == Vec2(1)) return;
  begin_extension(json, "KHR_texture_transform", file).key("rotation").number(slot.uv_rotation());
  write_vector(json, "offset", slot.uv_offset());
  write_vector(json, "scale", slot.uv_scale());
  json.end_object().end_object();
}

void write_surface(JsonWriter& json, Material material, GlbFile& file) {
  write_vector(json, "emissiveFactor", material.emissive());
  if (material.alpha_mode() == AlphaMode::Blend) json.key("alphaMode").string("BLEND");
  if (material.alpha_mode() == AlphaMode::Mask) {
    json.key("alphaMode").string("MASK").key("alphaCutoff").number(material.alpha_cutoff());
  }
  if (material.double_sided()) json.key("doubleSided").boolean(true);
  if (material.unlit()) begin_extension(json, "KHR_materials_unlit", file).end_object().end_object();
}

}  // namespace

Result<std::uint32_t> MaterialExporter::add(Asset asset) {
  if (const auto known = materials_.find(asset); known != materials_.end()) return known->second;
  const Result<Blob<Material>> blob = content_.blob<Material>(asset);
  if (!blob) return blob.error();
  const Material material = **blob;

  std::string text;
  JsonWriter json(text);
  Result<> status;
  const auto slot = [&](std::string_view key, TextureSlot used, std::string_view strength_key = "") {
    if (status && used && used.image()) status = write_slot(json, key, used, strength_key);
  };
  json.begin_object().key("pbrMetallicRoughness").begin_object();
  write_vector(json, "baseColorFactor", material.base_color());
  json.key("metallicFactor").number(material.metallic()).key("roughnessFactor").number(material.roughness());
  slot("baseColorTexture", material.base_color_texture());
  slot("metallicRoughnessTexture", material.metallic_roughness_texture());
  json.end_object();
  slot("normalTexture", material.normal_texture(), "scale");
  slot("occlusionTexture", material.occlusion_texture(), "strength");
  slot("emissiveTexture", material.emissive_texture());
  write_surface(json, material, file_);
  json.end_object();

  if (!status) return status.error();
  return materials_[asset] = file_.add_once("materials", text);
}

Result<> MaterialExporter::write_slot(JsonWriter& json, std::string_view key, TextureSlot slot,
                                      std::string_view strength_key) {
  const Result<std::uint32_t> texture = add_texture(slot);
  if (!texture) return texture.error();
  json.key(key).begin_object().key("index").uint64(*texture);
  if (slot.uv_set() != 0) json.key("texCoord").uint64(slot.uv_set());
  if (!strength_key.empty()) json.key(strength_key).number(slot.strength());
  write_uv_transform(json, slot, file_);
  json.end_object();
  return {};
}

Result<std::uint32_t> MaterialExporter::add_texture(TextureSlot slot) {
  const Result<Blob<Image>> image = content_.blob<Image>(slot.image());
  if (!image) return image.error();
  const auto format = static_cast<std::size_t>((*image)->format());
  if (format >= std::size(kImageTypes) || (*image)->bytes().empty()) {
    return Error{ErrorCode::Damaged, std::string(content_.find(slot.image())->path) + ": not an image that glTF has"};
  }
  const auto& [mime_type, extension] = kImageTypes[format];
  const std::uint32_t source = add_image(slot.image(), **image, mime_type);

  std::string text;
  JsonWriter json(text);
  json.begin_object().key("sampler").uint64(file_.add_once("samplers", sampler_of(slot)));
  if (extension.empty()) {
    json.key("source").uint64(source);
  } else {
    file_.require_extension(extension);
    begin_extension(json, extension, file_).key("source").uint64(source).end_object().end_object();
  }
  json.end_object();
  return file_.add_once("textures", text);
}

std::uint32_t MaterialExporter::add_image(Asset asset, Image image, std::string_view mime_type) {
  const auto [entry, is_new] = images_.try_emplace(content_.find(asset)->file);
  if (is_new) {
    std::string text;
    JsonWriter json(text);
    json.begin_object().key("bufferView").uint64(file_.add_view(image.bytes(), GlbFile::ViewUse::Image));
    json.key("mimeType").string(mime_type).end_object();
    entry->second = file_.add("images", text);
  }
  return entry->second;
}

}  // namespace kiln::cli
