#include "fuzz/model.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace kiln::fuzz {
namespace {

// Numbers that stand for a name are positions in these lists.
constexpr std::array kComponentTypes = {5120, 5121, 5122, 5123, 5125, 5126};
constexpr std::array kShapes = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
constexpr std::array kModes = {"", "ATTRIBUTES", "TRIANGLES", "INDICES"};
constexpr std::array kFilters = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
enum ComponentType : std::uint8_t { kInt8, kUInt8, kInt16, kUInt16, kUInt32, kFloat };
enum Shape : std::uint8_t { kScalar, kVec2, kVec3, kVec4, kMat2, kMat3, kMat4 };
enum Mode : std::uint8_t { kPlain, kAttributes, kTriangles };

constexpr std::uint8_t kNoView = 255;

struct ViewRow {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  std::uint32_t packed_count = 0;
  std::uint8_t stride = 0;
  std::uint8_t packed_stride = 0;
  std::uint8_t mode = kPlain;
  std::uint8_t filter = 0;
};

struct AccessorRow {
  std::uint8_t view = kNoView;
  std::uint8_t type = kFloat;
  std::uint8_t shape = kScalar;
  std::uint8_t normalized = 0;
  std::uint32_t count = 0;
  std::uint32_t offset = 0;
  std::uint32_t sparse_count = 0;
  std::uint8_t index_view = 0;
  std::uint8_t index_type = kUInt8;
  std::uint8_t value_view = 0;
  std::uint8_t value_offset = 0;
};

struct Tables {
  std::array<ViewRow, 4> views;
  std::array<AccessorRow, 11> accessors;
};

template <class List>
auto pick(const List& list, std::uint8_t number) {
  return list[number % list.size()];
}

std::string json_of(const ViewRow& view) {
  const std::string stride = view.stride != 0 ? fmt::format(R"(, "byteStride": {})", view.stride) : "";
  const std::string place = fmt::format(R"("buffer": 0, "byteOffset": {}, "byteLength": {})", view.offset, view.length);
  if (view.mode % kModes.size() == kPlain) return "{" + place + stride + "}";
  return fmt::format(R"({{"buffer": 1, "byteLength": {}{}, "extensions": {{"EXT_meshopt_compression":
      {{{}, "count": {}, "byteStride": {}, "mode": "{}", "filter": "{}"}}}}}})",
                     std::uint64_t{view.packed_count} * view.packed_stride, stride, place, view.packed_count,
                     view.packed_stride, pick(kModes, view.mode), pick(kFilters, view.filter));
}

std::string json_of(const AccessorRow& accessor) {
  std::string json = fmt::format(R"({{"componentType": {}, "type": "{}", "normalized": {}, "count": {})",
                                 pick(kComponentTypes, accessor.type), pick(kShapes, accessor.shape),
                                 accessor.normalized % 2 != 0, accessor.count);
  if (accessor.view != kNoView)
    json += fmt::format(R"(, "bufferView": {}, "byteOffset": {})", accessor.view, accessor.offset);
  if (accessor.sparse_count != 0) {
    json += fmt::format(R"(, "sparse": {{"count": {}, "indices": {{"bufferView": {}, "componentType": {}}},
        "values": {{"bufferView": {}, "byteOffset": {}}}}})",
                        accessor.sparse_count, accessor.index_view, pick(kComponentTypes, accessor.index_type),
                        accessor.value_view, accessor.value_offset);
  }
  return json + "}";
}

template <class Rows>
std::string json_list(const Rows& rows) {
  std::string json;
  for (const auto& row : rows) json += (json.empty() ? "[" : ",\n") + json_of(row);
  return json + "]";
}

template <class Values>
std::string_view text_of(const Values& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]};
}

struct Vertex {
  std::array<float, 3> position;
  std::array<std::uint16_t, 2> texcoord;
  std::array<std::uint8_t, 4> joints;
  std::array<std::uint8_t, 4> weights;
};

// A square of cloth, with enough triangles for a second level of detail.
struct Grid {
  static constexpr std::uint16_t kSide = 4;

  Grid() {
    for (std::uint16_t index = 0; index < kSide * kSide; ++index) {
      const std::uint16_t x = index % kSide;
      const std::uint16_t y = index / kSide;
      vertices.push_back({{static_cast<float>(x), static_cast<float>(y), 0}, {x, y}, {0, 1}, {200, 55}});
      if (x == 0 || y == 0) continue;
      for (const int back : {0, 1, kSide + 1, 0, kSide + 1, +kSide})
        indices.push_back(static_cast<std::uint16_t>(index - back));
    }
  }

  std::vector<Vertex> vertices;
  std::vector<std::uint16_t> indices;
};

}  // namespace

std::string model_data(Meshopt meshopt) {
  const Grid grid;
  const auto vertices = static_cast<std::uint32_t>(grid.vertices.size());
  const auto indices = static_cast<std::uint32_t>(grid.indices.size());
  std::string buffer;
  const auto add = [&](std::string_view bytes, ViewRow view = {}) {
    view.offset = static_cast<std::uint32_t>(buffer.size());
    view.length = static_cast<std::uint32_t>(bytes.size());
    buffer.append(bytes).append(-bytes.size() % 4, '\0');
    return view;
  };

  Tables tables;
  if (meshopt == Meshopt::With) {
    std::vector<unsigned char> packed(4096);
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), 4096, grid.vertices.data(), vertices, sizeof(Vertex)));
    tables.views[0] = add(text_of(packed), {0, 0, vertices, sizeof(Vertex), sizeof(Vertex), kAttributes});
    packed.resize(4096);
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), 4096, grid.indices.data(), indices));
    tables.views[1] = add(text_of(packed), {0, 0, indices, 0, 2, kTriangles});
  } else {
    tables.views[0] = add(text_of(grid.vertices), {.stride = sizeof(Vertex)});
    tables.views[1] = add(text_of(grid.indices));
  }
  // The sparse index and then two rotations.
  tables.views[2] = add(text_of(std::vector<std::int16_t>{5, 0, 0, 0, 0, 32767, 0, 32767, 0, 0}));
  tables.views[3] = add(text_of(std::vector<float>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,  // bind matrices
                                                   1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1,  //
                                                   0, 1,                                             // times
                                                   1, 1, 1, 2, 2, 2,                                 // scales
                                                   0, 0, 1, 1, 1, 0}));                              // weights
  tables.accessors = {{{0, kFloat, kVec3, 0, vertices, 0},
                       {0, kUInt16, kVec2, 1, vertices, 12},
                       {0, kUInt8, kVec4, 0, vertices, 16},
                       {0, kUInt8, kVec4, 1, vertices, 20},
                       {1, kUInt16, kScalar, 0, indices},
                       {kNoView, kFloat, kVec3, 0, vertices, 0, 1, 2, kUInt16, 3, 0},
                       {3, kFloat, kMat4, 0, 2, 0},
                       {3, kFloat, kScalar, 0, 2, 128},
                       {2, kInt16, kVec4, 1, 2, 4},
                       {3, kFloat, kVec3, 0, 2, 136},
                       {3, kFloat, kScalar, 0, 6, 160}}};
  return std::string(text_of(std::span(&tables, 1))) + buffer;
}

void put_model_data(std::string_view data, FileMap& project) {
  Tables tables;
  data.remove_prefix(data.copy(reinterpret_cast<char*>(&tables), sizeof tables));
  project["model.bin"] = data;
  std::string& json = project.at("model.gltf");
  json.erase(json.rfind(R"("buffers")"));
  json += fmt::format(R"("buffers": [{{"uri": "model.bin", "byteLength": {}}},
      {{"byteLength": 65536, "extensions": {{"EXT_meshopt_compression": {{"fallback": true}}}}}}],
      "bufferViews": {}, "accessors": {}}})",
                      data.size(), json_list(tables.views), json_list(tables.accessors));
}

}  // namespace kiln::fuzz
