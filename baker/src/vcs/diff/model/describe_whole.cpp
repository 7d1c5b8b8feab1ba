#include <fmt/core.h>

#include <set>

#include "vcs/diff/model/describe.hpp"

namespace kiln::baker::vcs {
namespace {

// All that is known of the buffers when their data is not read.
std::string buffers_json(const ModelVersion& version) {
  std::set<std::string> buffers;
  for (const GltfBuffer& buffer : version.document().buffers) {
    const std::optional<Bytes>& chunk = version.binary_chunk();
    const std::uint64_t digest = buffer.uri ? hash_name(*buffer.uri) : chunk ? checksum(chunk->span()) : 0;
    buffers.insert(fmt::format(
        R"({{{}, "bytes": {}}})",
        is_external(buffer.uri) ? "\"uri\": " + json_string(*buffer.uri) : "\"data\": " + digest_json(digest),
        buffer.length));
  }
  return list_json(buffers);
}

// But for those that only say how the data is stored.
std::string requirements_json(JsonValue root) {
  std::set<std::string> names;
  for (const JsonValue name : elements_below(root, {"extensionsRequired"})) {
    if (!name.text().ends_with("_compression") && name.text() != "KHR_mesh_quantization")
      names.insert(json_string(name.text()));
  }
  return list_json(names);
}

// Of what only an extension that Kiln does not know could refer to, and of notes on the storage.
std::uint64_t digest_of_leftovers(PartsOfModel& model) {
  std::uint64_t sum = model.digests.unclaimed();
  for (std::size_t i = 0; i < model.textures.size(); ++i) {
    if (model.used_textures[i]) continue;
    ModelPart texture;
    describe_texture(model, i, "texture", texture);
    sum += hash_name(texture.to_json());
  }
  for (const char* array : {"accessors", "bufferViews", "buffers"}) {
    for (const JsonValue object : elements_below(model.version.root(), {array})) {
      ModelPart notes;
      notes.add_members(object, "",
                        {"name", "bufferView", "byteOffset", "componentType", "normalized", "count", "type", "min",
                         "max", "sparse", "buffer", "byteLength", "byteStride", "target", "uri",
                         "EXT_meshopt_compression", "KHR_meshopt_compression"});
      if (!notes.values.empty()) sum += hash_name(notes.to_json());
    }
  }
  return sum;
}

}  // namespace

ModelPart describe_whole(PartsOfModel& model) {
  const GltfDocument& document = model.version.document();
  ModelPart part;
  part.add_members(model.version.root(), "",
                   {"asset", "scene", "scenes", "nodes", "meshes", "materials", "textures", "samplers", "images",
                    "animations", "skins", "cameras", "accessors", "bufferViews", "buffers", "extensionsUsed",
                    "extensionsRequired", "KHR_lights_punctual", "KHR_materials_variants"});
  if (const auto asset = model.version.root().find_last("asset"))
    part.add_members(*asset, "asset", {"generator", "version", "minVersion"});
  if (document.scenes.size() > 1) part.set("scene", model.reference(Change::Subject::Scene, document.scene));

  std::multiset<std::string> variants;
  for (const std::string& variant : document.variants) variants.insert(json_string(variant));
  if (!variants.empty()) part.set("variants", list_json(variants));
  if (const std::string required = requirements_json(model.version.root()); required != "[]")
    part.set("extensionsRequired", required);
  if (model.version.data() == nullptr && !document.buffers.empty()) part.set("buffers", buffers_json(model.version));
  if (const std::uint64_t digest = digest_of_leftovers(model); digest != 0) part.set("other_data", digest_json(digest));
  return part;
}

}  // namespace kiln::baker::vcs
