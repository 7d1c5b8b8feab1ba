#include "import/import_model.hpp"

#include <utility>

#include "import/glb.hpp"
#include "import/gltf_data.hpp"
#include "import/gltf_document.hpp"
#include "import/gltf_report.hpp"
#include "import/import_image.hpp"
#include "import/import_instances.hpp"
#include "import/import_meshes.hpp"
#include "import/import_motion.hpp"
#include "import/import_nodes.hpp"
#include "import/model_images.hpp"
#include "source/read_file.hpp"
#include "source/source_text.hpp"

namespace kiln::baker {
namespace {

template <class T>
std::optional<T> value_or_report(Result<T> result, const std::string& path, Diagnostics& diagnostics) {
  if (result) return *std::move(result);
  diagnostics.error({.file = path}, result.error().message);
  return std::nullopt;
}

// All that names nodes.
void import_around_nodes(const GltfDocument& document, GltfData& data, GltfReport& report, RawModel& model) {
  std::vector<std::uint32_t> positions(model.nodes.size());
  for (std::uint32_t i = 0; i < positions.size(); ++i) positions[model.nodes[i].index] = i;
  for (const GltfScene& written : document.scenes) {
    RawScene& scene = model.scenes.emplace_back(RawScene{written.name});
    for (const std::int32_t node : written.nodes) scene.roots.push_back(positions[node]);
  }
  model.skins = import_skins(document, positions, data, report);
  import_instances(document, data, report, model);
  model.clips = import_clips(document, positions, model.nodes, data, report);
}

struct ModelParts {
  SourceText json;
  std::optional<Bytes> binary;
  bool has_lines;
};

std::optional<ModelParts> read_parts(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<Bytes> file = read_file(path, inputs, diagnostics);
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
      JsonDocument::parse(parts->has_lines ? parts->json : parts->json.without_lines(), found, inputs.import_limits());
  if (!document) {
    diagnostics.merge(std::move(found));
    return std::nullopt;
  }
  const std::optional<JsonValue> nodes = document->root().find_last("nodes");
  const JsonRange<JsonValue> elements = nodes ? nodes->elements() : JsonRange<JsonValue>();
  return ModelJson{*std::move(document), {elements.begin(), elements.end()}};
}

std::optional<RawModel> import_model(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  const std::optional<ModelParts> parts = read_parts(path, inputs, diagnostics);
  if (!parts) return std::nullopt;

  GltfReport report(parts->json, !parts->has_lines, diagnostics, inputs.import_limits());
  std::optional<GltfDocument> document = parse_gltf(report);
  if (!document) return std::nullopt;

  GltfData data(*document, parts->binary, inputs, report);
  RawModel model;
  model.nodes = import_nodes(*document, report);
  model.meshes = import_meshes(*document, data, report);
  model.images = import_images(*document, data, report);
  if (model.nodes.size() == document->nodes.size()) import_around_nodes(*document, data, report, model);
  model.variants = std::move(document->variants);
  model.materials = std::move(document->materials);
  if (report.failed()) return std::nullopt;
  return model;
}

std::optional<RawImage> import_image_file(const std::string& path, Inputs& inputs, Diagnostics& diagnostics) {
  std::optional<Bytes> file = read_file(path, inputs, diagnostics);
  if (!file) return std::nullopt;
  std::optional<RawImage> image =
      value_or_report(import_image(*std::move(file), inputs.import_limits()), path, diagnostics);
  if (image) image->path = path;
  return image;
}

}  // namespace kiln::baker
