#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "baker/cook/find_blob.hpp"
#include "baker/import/test_model.hpp"

namespace kiln::test {
namespace {

using namespace std::string_literals;
using baker::CookedModel;

std::string text_of(std::span<const std::uint8_t> bytes) {
  return {bytes.begin(), bytes.end()};
}

Mesh mesh_of(const CookedModel& model) {
  return find_blob<Mesh>(model, Asset::of("m.gltf#mesh:mesh"));
}

TEST(CookMesh, InterleavedAttributesKeepTheirTypesAndGetZeroPadding) {
  const CookedModel model = TestModel()
                                .cook(R"(
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1, "_M": 2}, "mode": 1}]}],
      "accessors": [{"bufferView": 0, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 8, "componentType": 5121, "normalized": true, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 12, "componentType": 5120, "count": 2, "type": "MAT2"}],
      "bufferViews": [{"buffer": 0, "byteLength": 40, "byteStride": 20}])",
                                      bytes_of<std::int16_t>({-32768, 0, 0}) + "..rgb.ab..cd.." +
                                          bytes_of<std::int16_t>({0, 32767, 0}) + "..RGB.AB..CD..")
                                .value();

  const Mesh mesh = mesh_of(model);
  const MeshPrimitive primitive = mesh.primitives()[0];
  std::vector<std::tuple<std::string_view, AttributeType, int, int, bool, int, int>> layout;
  for (const VertexAttribute a : primitive.attributes()) {
    layout.emplace_back(a.semantic(), a.type(), a.components(), a.columns(), a.normalized(), a.offset(), a.stride());
  }
  EXPECT_EQ(layout, (decltype(layout){{"COLOR_0", AttributeType::UInt8, 3, 1, true, 0, 4},
                                      {"POSITION", AttributeType::Int16, 3, 1, true, 8, 8},
                                      {"_M", AttributeType::Int8, 2, 2, false, 24, 8}}));
  EXPECT_EQ(text_of(primitive.vertices()),
            "rgb\0RGB\0"s + bytes_of<std::int16_t>({-32768, 0, 0, 0, 0, 32767, 0, 0}) + "ab\0\0cd\0\0AB\0\0CD\0\0"s);
  EXPECT_EQ(primitive.topology(), Topology::Lines);
  EXPECT_EQ(primitive.index_type(), IndexType::None);
  EXPECT_EQ(mesh.bounds_min(), Vec3(-1, 0, 0));
  EXPECT_EQ(mesh.bounds_max(), Vec3(0, 1, 0));
}

TEST(CookMesh, SparseValuesReplaceZerosWhereThereIsNoView) {
  const CookedModel model = TestModel()
                                .cook(R"(
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 0}]}],
      "accessors": [{"componentType": 5126, "count": 2, "type": "VEC3", "sparse": {"count": 1,
          "indices": {"bufferView": 0, "byteOffset": 12, "componentType": 5125}, "values": {"bufferView": 0}}},
        {"componentType": 5125, "count": 2, "type": "SCALAR", "sparse": {"count": 1,
          "indices": {"bufferView": 0, "byteOffset": 12, "componentType": 5121},
          "values": {"bufferView": 0, "byteOffset": 12}}}],
      "bufferViews": [{"buffer": 0, "byteLength": 16}])",
                                      bytes_of<float>({7, 8, 9}) + bytes_of<int>({1}))
                                .value();

  const MeshPrimitive primitive = mesh_of(model).primitives()[0];
  EXPECT_EQ(text_of(primitive.vertices()), bytes_of<float>({0, 0, 0, 7, 8, 9}));
  EXPECT_EQ(text_of(primitive.indices()), bytes_of<std::uint16_t>({0, 1}));
}

// Vertex i is at (3i, 3i + 1, 3i + 2).
template <class Index>
CookedModel cook_points(std::size_t vertex_count, const std::vector<Index>& indices) {
  std::vector<float> positions(vertex_count * 3);
  std::iota(positions.begin(), positions.end(), 0.0F);
  const std::string data = bytes_of(positions) + bytes_of(indices);
  return TestModel()
      .cook(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 0}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
                std::to_string(vertex_count) + R"(}, {"bufferView": 0, "type": "SCALAR", "componentType": )" +
                (sizeof(Index) == 1 ? "5121" : "5125") + R"(, "byteOffset": )" + std::to_string(vertex_count * 12) +
                R"(, "count": )" + std::to_string(indices.size()) +
                R"(}], "bufferViews": [{"buffer": 0, "byteLength": )" + std::to_string(data.size()) + "}]",
            data)
      .value();
}

TEST(CookMesh, UnusedVerticesAreLeftOutOfTheBlobAndItsBounds) {
  for (const std::size_t vertex_count : {5, 200}) {
    const CookedModel model = cook_points<std::uint8_t>(vertex_count, {3, 1, 3});

    const Mesh mesh = mesh_of(model);
    EXPECT_EQ(text_of(mesh.primitives()[0].vertices()), bytes_of<float>({3, 4, 5, 9, 10, 11}));
    EXPECT_EQ(text_of(mesh.primitives()[0].indices()), bytes_of<std::uint16_t>({1, 0, 1}));
    EXPECT_EQ(mesh.bounds_min(), Vec3(3, 4, 5));
    EXPECT_EQ(mesh.bounds_max(), Vec3(9, 10, 11));
  }
}

TEST(CookMesh, IndicesHave16BitsUnlessOneWouldRestartAStrip) {
  for (const auto& [count, expected] : {std::pair{65535, IndexType::UInt16}, {65536, IndexType::UInt32}}) {
    std::vector<std::uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);

    const CookedModel model = cook_points(count, indices);

    EXPECT_EQ(mesh_of(model).primitives()[0].index_type(), expected);
  }
}

}  // namespace
}  // namespace kiln::test
