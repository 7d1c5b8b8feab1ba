#include "import/model_images.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "import/import_image.hpp"
#include "kiln/baker/spelling.hpp"

namespace kiln::baker {
namespace {

std::optional<UriContent> read_image(const GltfImage& image, const std::string& place, GltfData& data,
                                     GltfReport& report) {
  if (image.uri.has_value() == (image.view >= 0)) {
    report.error(place, R"(it must have either a "uri" or a "bufferView")");
    return std::nullopt;
  }
  if (image.uri) return data.read(*image.uri, place + ".uri");
  const std::optional<Bytes>& view = data.view(image.view);
  if (!view || !data.spend(view->size(), place)) return std::nullopt;
  return UriContent{.bytes = *view};
}

void warn_of_materials(const std::vector<RawMaterial>& materials, const std::vector<std::optional<RawImage>>& images,
                       GltfReport& report) {
  std::set<std::int32_t> warned;
  for (std::size_t i = 0; i < materials.size(); ++i) {
    for (const auto& [place, message] : materials[i].warnings) {
      report.warning(fmt::format("materials[{}].{}", i, place), message);
    }
    for (const RawTexture& texture : materials[i].textures) {
      const std::optional<RawImage>& image = images[texture.image];
      if (!image || image->format == ImageFormat::Png || image->format == ImageFormat::Jpeg) continue;
      if (texture.core_texture < 0 || !warned.insert(texture.core_texture).second) continue;
      report.warning(fmt::format("textures[{}].source", texture.core_texture),
                     fmt::format("images[{}] is {}, which glTF allows only through {}; it is used all the same",
                                 texture.image, name_of(image->format),
                                 image->format == ImageFormat::Webp ? "EXT_texture_webp" : "KHR_texture_basisu"));
    }
  }
}

}  // namespace

std::vector<std::optional<RawImage>> import_images(const GltfDocument& document, GltfData& data, GltfReport& report) {
  std::vector<bool> used(document.images.size());
  for (const RawMaterial& material : document.materials) {
    for (const RawTexture& texture : material.textures) used[texture.image] = true;
  }

  std::vector<std::optional<RawImage>> images(document.images.size());
  for (std::size_t i = 0; i < images.size(); ++i) {
    const std::string place = fmt::format("images[{}]", i);
    std::optional<UriContent> content = read_image(document.images[i], place, data, report);
    if (!content || !used[i]) continue;
    if (Result<RawImage> image = import_image(std::move(content->bytes), report.limits())) {
      images[i] = *std::move(image);
      images[i]->path = std::move(content->path);
    } else {
      report.error(place, (content->path.empty() ? "" : in_quotes(content->path) + ": ") + image.error().message);
    }
  }
  warn_of_materials(document.materials, images, report);
  return images;
}

}  // namespace kiln::baker
