#include "projects/source_files.hpp"

#include <fmt/core.h>
#include <png.h>

#include <array>
#include <cstdint>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace kiln::bench {
namespace {

constexpr int kPatchSide = 9;  // in vertices
constexpr int kPatchVertices = kPatchSide * kPatchSide;
constexpr int kPatchIndices = (kPatchSide - 1) * (kPatchSide - 1) * 6;

constexpr std::string_view kGameSchema = R"(include "kiln.fbs";
namespace game;

enum Side : ubyte { Ally, Neutral, Enemy }

table Health (component) { hp: float = 100 (min: "0"); armor: int; }
table Team (component, shared) { side: Side = Neutral; }
table Solid (component) {}
table Guard (component) { reports_to: kiln.Entity; relieves: kiln.Link; }
table Drops (component) { loot: kiln.Asset (asset: "Loot"); }

table Item { name: string; weight: float; }
table Loot (blob) { items: [Item]; }
)";

constexpr std::string_view kPatchModel = R"({{
  "asset": {{"version": "2.0"}},
  "scenes": [{{"nodes": [0]}}],
  "nodes": [{1}],
  "meshes": [{{"name": "Patch",
              "primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "indices": 2, "material": 0}}]}}],
  "materials": [{{"name": "Paint", "pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
  "textures": [{{"source": 0}}],
  "images": [{{"uri": "{0}.png"}}],
  "accessors": [
    {{"bufferView": 0, "componentType": 5126, "count": {2}, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}},
    {{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": {2}, "type": "VEC2"}},
    {{"bufferView": 1, "componentType": 5123, "count": {3}, "type": "SCALAR"}}],
  "bufferViews": [{{"buffer": 0, "byteLength": {4}, "byteStride": 20}},
                  {{"buffer": 0, "byteOffset": {4}, "byteLength": {5}}}],
  "buffers": [{{"uri": "{0}.bin", "byteLength": {6}}}]
}}
)";

template <class T, std::size_t N>
void append_numbers(std::string& bytes, const std::array<T, N>& numbers) {
  bytes.append(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers));
}

// It fills the unit cube's bounds exactly, as its accessor says.
std::string patch_buffer(std::mt19937& random) {
  std::string bytes;
  for (int vertex = 0; vertex < kPatchVertices; ++vertex) {
    const int row = vertex / kPatchSide;
    const float x = static_cast<float>(vertex % kPatchSide) / (kPatchSide - 1);
    const float z = static_cast<float>(row) / (kPatchSide - 1);
    const float y = vertex < 2 ? static_cast<float>(vertex) : static_cast<float>(random() % 256) / 256;
    append_numbers(bytes, std::array{x, y, z, x, z});
  }
  for (int corner = 0; corner < kPatchVertices - kPatchSide; ++corner) {
    if (corner % kPatchSide == kPatchSide - 1) continue;
    for (const int offset : {0, kPatchSide, 1, 1, kPatchSide, kPatchSide + 1}) {
      append_numbers(bytes, std::array{static_cast<std::uint16_t>(corner + offset)});
    }
  }
  return bytes;
}

void write_noise_image(const std::string& path, std::mt19937& random) {
  png_image image{.version = PNG_IMAGE_VERSION, .width = 32, .height = 32, .format = PNG_FORMAT_RGB};
  std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
  for (std::uint8_t& value : pixels) value = static_cast<std::uint8_t>(random());
  if (png_image_write_to_file(&image, path.c_str(), 0, pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error("cannot write " + path);
  }
}

}  // namespace

std::string read_source(const std::filesystem::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

void write_source(const std::filesystem::path& path, std::string_view content) {
  std::filesystem::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << content << std::flush)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

void write_settings(const std::filesystem::path& project, std::string_view settings) {
  write_source(project / "kiln.json", fmt::format(R"({{"kiln": 1, "schemas": ["game.fbs"], {}}})", settings));
  write_source(project / "game.fbs", kGameSchema);
}

void write_model(const std::filesystem::path& stem, std::size_t number, bool has_child) {
  const std::string_view nodes =
      has_child
          ? R"({"name": "Base", "mesh": 0, "children": [1]}, {"name": "Top", "mesh": 0, "translation": [0, 1, 0]})"
          : R"({"name": "Base", "mesh": 0})";
  std::mt19937 random(number);
  const std::string buffer = patch_buffer(random);
  write_source(stem.string() + ".gltf",
               fmt::format(kPatchModel, stem.filename().string(), nodes, kPatchVertices, kPatchIndices,
                           kPatchVertices * 20, kPatchIndices * 2, buffer.size()));
  write_source(stem.string() + ".bin", buffer);
  write_noise_image(stem.string() + ".png", random);
}

}  // namespace kiln::bench
