// The one file that compiles tinygltf. It calls the library's parser for each object and not its loader, which would
// stop at the first fault without naming the place, copy every buffer, and read URIs and missing files wrongly.
#include "import/gltf_document.hpp"

#include <fmt/core.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <fstream>  // tinygltf uses it without including it
#include <utility>

#include "import/gltf_material.hpp"
#include "import/json/gltf_accessors.hpp"
#include "import/json/gltf_animations.hpp"
#include "import/json/gltf_extensions.hpp"
#include "import/json/gltf_json.hpp"
#include "import/json/gltf_optics.hpp"

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>

namespace kiln::baker {
namespace {

using rapidjson::Value;

constexpr bool kKeepJsonText = false;

// Gives each object in the top-level array `key` to one of tinygltf's parsers, and converts what that makes.
template <class Parsed, class Parse, class Convert>
auto parse_each(const Value& root, const char* key, GltfReport& report, Parse parse, Convert convert) {
  const std::span<const Value> objects = elements_at(&root, key);
  std::vector<std::invoke_result_t<Convert, Parsed>> results;
  results.reserve(objects.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    Parsed parsed{};
    std::string error;
    if (parse(&parsed, &error, objects[i], kKeepJsonText)) {
      results.push_back(convert(std::move(parsed)));
    } else {
      report.error(fmt::format("{}[{}]", key, i), error.substr(0, error.find('\n')));
    }
  }
  return results;
}

bool parse_mesh(tinygltf::Mesh* mesh, std::string* error, const Value& object, bool keep_json_text) {
  return tinygltf::ParseMesh(mesh, nullptr, error, object, keep_json_text);
}

bool parse_texture(tinygltf::Texture* texture, std::string* error, const Value& object, bool keep_json_text) {
  return tinygltf::ParseTexture(texture, error, object, keep_json_text, "");
}

GltfMesh to_mesh(tinygltf::Mesh from) {
  GltfMesh mesh{.name = std::move(from.name), .weights = std::move(from.weights)};
  for (tinygltf::Primitive& primitive : from.primitives) {
    mesh.primitives.push_back({.mode = static_cast<PrimitiveMode>(primitive.mode),
                               .attributes = std::move(primitive.attributes),
                               .targets = std::move(primitive.targets),
                               .indices = primitive.indices,
                               .material = primitive.material});
  }
  return mesh;
}

GltfNode to_node(tinygltf::Node from) {
  GltfNode node{.name = std::move(from.name),
                .children = std::move(from.children),
                .mesh = from.mesh,
                .skin = from.skin,
                .camera = from.camera,
                .weights = std::move(from.weights)};
  if (from.extras.Has("kiln_id")) node.kiln_id = from.extras.Get("kiln_id").Get<std::string>();
  if (!from.matrix.empty()) std::ranges::copy(from.matrix, node.matrix.emplace().begin());
  std::ranges::copy(from.translation, node.translation.begin());
  std::ranges::copy(from.rotation, node.rotation.begin());
  std::ranges::copy(from.scale, node.scale.begin());
  return node;
}

GltfSkin to_skin(tinygltf::Skin from) {
  return {std::move(from.name), std::move(from.joints), from.inverseBindMatrices};
}

std::vector<RawMaterial> parse_materials(const Value& root, GltfReport& report) {
  const auto keep = [](auto parsed) { return parsed; };
  const auto samplers = parse_each<tinygltf::Sampler>(root, "samplers", report, tinygltf::ParseSampler, keep);
  const auto textures = parse_each<tinygltf::Texture>(root, "textures", report, parse_texture, keep);
  if (report.failed()) return {};
  return parse_each<tinygltf::Material>(
      root, "materials", report, tinygltf::ParseMaterial,
      [&](const tinygltf::Material& material) { return to_raw_material(material, textures, samplers); });
}

std::optional<std::string> uri_of(const Value& object) {
  const Value* uri = find_member(&object, "uri");
  return uri == nullptr ? std::nullopt : std::optional<std::string>(text_of(*uri));
}

// tinygltf's parsers for these read the files as well.
void parse_buffers_and_images(const Value& root, GltfDocument& document) {
  for (const Value& buffer : elements_at(&root, "buffers")) {
    document.buffers.push_back({.uri = uri_of(buffer), .length = find_member(&buffer, "byteLength")->GetUint64()});
  }
  for (const Value& image : elements_at(&root, "images")) {
    const Value* view = find_member(&image, "bufferView");
    document.images.push_back({.uri = uri_of(image), .view = view == nullptr ? -1 : view->GetInt()});
  }
}

// tinygltf drops empty objects, which are tags, and cuts integers short. So extras are only noticed here.
void notice_extras(const Value& root, std::vector<GltfNode>& nodes) {
  const std::span<const Value> objects = elements_at(&root, "nodes");
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Value* extras = find_member(&objects[i], "extras");
    nodes[i].has_extras =
        extras != nullptr && (!extras->IsObject() || extras->MemberCount() > (nodes[i].kiln_id ? 1 : 0));
  }
}

void parse_scenes(const Value& root, GltfDocument& document) {
  for (const Value& written : elements_at(&root, "scenes")) {
    GltfScene& scene = document.scenes.emplace_back(GltfScene{name_of(written)});
    for (const Value& node : elements_at(&written, "nodes")) scene.nodes.push_back(node.GetInt());
  }
  if (!document.scenes.empty()) document.scene = value_at(&root, "scene", 0);
}

}  // namespace

std::optional<GltfDocument> parse_gltf(GltfReport& report) {
  GltfJson json;
  if (!parse_gltf_json(json, report)) return std::nullopt;
  check_gltf_json(json.root, report);
  if (report.failed()) return std::nullopt;

  const Value& root = json.root;
  GltfDocument document;
  document.views = parse_views(root);
  document.accessors = parse_accessors(root);
  document.meshes = parse_each<tinygltf::Mesh>(root, "meshes", report, parse_mesh, to_mesh);
  document.nodes = parse_each<tinygltf::Node>(root, "nodes", report, tinygltf::ParseNode, to_node);
  document.materials = parse_materials(root, report);
  parse_buffers_and_images(root, document);
  parse_scenes(root, document);
  document.skins = parse_each<tinygltf::Skin>(root, "skins", report, tinygltf::ParseSkin, to_skin);
  document.animations = parse_animations(root, report);
  document.cameras = parse_cameras(root, report);
  document.lights = parse_lights(root, report);
  if (report.failed()) return std::nullopt;
  notice_extras(root, document.nodes);
  parse_extensions(root, document);
  return document;
}

}  // namespace kiln::baker
