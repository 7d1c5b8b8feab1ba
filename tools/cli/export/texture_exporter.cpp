#include "export/texture_exporter.hpp"

#include "export/texture_png.hpp"
#include "kiln/baker/json_writer.hpp"

namespace kiln::cli {
namespace {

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
  const int nearest = mips == MipFilter::Off       ? kNearest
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
  baker::JsonWriter json(text);
  json.begin_object();
  if (slot.mag_filter() != TextureFilter::Auto) {
    json.key("magFilter").int64(filter_code(slot.mag_filter(), MipFilter::Off));
  }
  if (slot.min_filter() != TextureFilter::Auto) {
    json.key("minFilter").int64(filter_code(slot.min_filter(), slot.mip_filter()));
  }
  json.key("wrapS").int64(wrap_code(slot.wrap_u())).key("wrapT").int64(wrap_code(slot.wrap_v())).end_object();
  return text;
}

}  // namespace

Result<std::uint32_t> TextureExporter::add(TextureSlot slot) {
  const Result<Source> source = add_image(slot.image());
  if (!source) return source.error();

  std::string text;
  baker::JsonWriter json(text);
  json.begin_object().key("sampler").uint64(file_.add_once("samplers", sampler_of(slot)));
  if (source->extension.empty()) {
    json.key("source").uint64(source->image);
  } else {
    file_.require_extension(source->extension);
    json.key("extensions").begin_object().key(source->extension).begin_object();
    json.key("source").uint64(source->image).end_object().end_object();
  }
  json.end_object();
  return file_.add_once("textures", text);
}

Result<TextureExporter::Source> TextureExporter::add_image(Asset asset) {
  const Result<Blob<Image>> blob = content_.blob<Image>(asset);
  if (!blob) return blob.error();
  const AssetInfo info = *content_.find(asset);
  if (const auto known = sources_.find(info.file); known != sources_.end()) return known->second;

  const Image image = **blob;
  if (static_cast<std::size_t>(image.format()) < std::size(kImageTypes) && !image.bytes().empty()) {
    return sources_[info.file] = add_file(image.bytes(), image.format());
  }
  const Result<std::vector<std::uint8_t>> png = texture_as_png(image);
  if (!png) return Error{png.error().code, std::string(info.path) + ": " + png.error().message};
  return sources_[info.file] = add_file(*png, ImageFormat::Png);
}

TextureExporter::Source TextureExporter::add_file(std::span<const std::uint8_t> bytes, ImageFormat format) {
  const ImageType& type = kImageTypes[static_cast<std::size_t>(format)];
  const auto [entry, is_new] = images_.try_emplace(hash_content(std::as_bytes(bytes)));
  if (is_new) {
    std::string text;
    baker::JsonWriter json(text);
    json.begin_object().key("bufferView").uint64(file_.add_view(bytes, GlbFile::ViewUse::Image));
    json.key("mimeType").string(type.mime_type).end_object();
    entry->second = file_.add("images", text);
  }
  return {entry->second, type.extension};
}

}  // namespace kiln::cli
