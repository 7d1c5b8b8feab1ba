#include "import/import_model.hpp"

#include <fmt/core.h>

#include <utility>

#include "import/glb.hpp"
#include "import/gltf_data.hpp"
#include "import/gltf_document.hpp"
#include "import/gltf_report.hpp"
#include "import/import_image.hpp"
#include "import/import_meshes.hpp"
#include "import/import_nodes.hpp"
#include "kiln/baker/spelling.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {
namespace {

template <class T>
std::optional<T> value_or_report(Result<T> result, const std::string& path, Diagnostics& diagnostics) {
  if (result) return *std::move(result);
  diagnostics.error({.file = path}, result.error().message);
  return std::nullopt;
}

Result<Bytes> read_file(const std::string& path, Inputs& inputs) {
  Result<Bytes> bytes = inputs.read(path);
  if (!bytes) return Error{bytes.error().code, "cannot read the file: " + bytes.error().message};
  if (is_lfs_pointer(bytes->span())) {
    return Error{ErrorCode::Damaged, "this is a Git LFS pointer, not the file itself; run `git lfs pull`"};
  }
  return bytes;
}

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

// Every image must be there, but only those that are baked must be in a format that Kiln knows.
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
    if (Result<RawImage> image = import_image(std::move(content->bytes))) {
      images[i] = *std::move(image);
      images[i]->path = std::move(content->path);
    } else {
      report.error(place, (content->path.empty() ? "" : in_quotes(content->path) + ": ") + image.error().message);
    }
  }
  return images;
}

struct ModelParts {
  SourceText json;
  std::optional<Bytes> binary;
  bool has_lines;
};

std::optional<ModelParts> read_parts(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<Bytes> file = value_or_report(read_file(path, inputs), path, diagnostics);
  if (!file) return std::nullopt;
  const std::optional<GlbChunks> chunks =
      is_glb(*file) ? value_or_report(split_glb(*file), path, diagnostics) : GlbChunks{.json = *file};
  if (!chunks) return std::nullopt;
  std::optional<SourceText> json = SourceText::decode(path, chunks->json.span(), diagnostics);
  if (!json) return std::nullopt;
  return ModelParts{*std::move(json), chunks->binary, !is_glb(*file) && !inputs.is_imported(path)};
}

}  // namespace

std::optional<ModelJson> read_model_json(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<ModelParts> parts = read_parts(path, inputs, diagnostics);
  if (!parts) return std::nullopt;
  Diagnostics found;  // a repeated key is no fault in glTF
  std::optional<JsonDocument> document =
      JsonDocument::parse(parts->has_lines ? parts->json : parts->json.without_lines(), found);
  if (!document) {
    diagnostics.merge(std::move(found));
    return std::nullopt;
  }
  const std::optional<JsonValue> nodes = document->root().find("nodes");
  const JsonRange<JsonValue> elements = nodes ? nodes->elements() : JsonRange<JsonValue>();
  return ModelJson{*std::move(document), {elements.begin(), elements.end()}};
}

std::optional<RawModel> import_model(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<ModelParts> parts = read_parts(path, inputs, diagnostics);
  if (!parts) return std::nullopt;

  GltfReport report(parts->json, !parts->has_lines, diagnostics);
  std::optional<GltfDocument> document = parse_gltf(report);
  if (!document) return std::nullopt;

  GltfData data(*document, parts->binary, inputs, report);
  RawModel model;
  model.nodes = import_nodes(*document, report);
  model.meshes = import_meshes(*document, data, report);
  model.images = import_images(*document, data, report);
  model.materials = std::move(document->materials);
  if (report.failed()) return std::nullopt;
  return model;
}

std::optional<RawImage> import_image_file(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  std::optional<Bytes> file = value_or_report(read_file(path, inputs), path, diagnostics);
  if (!file) return std::nullopt;
  std::optional<RawImage> image = value_or_report(import_image(*std::move(file)), path, diagnostics);
  if (image) image->path = path;
  return image;
}

}  // namespace kiln::baker
