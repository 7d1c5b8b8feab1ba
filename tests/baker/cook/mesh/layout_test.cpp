// Where a renderer finds things in the blob.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "baker/cook/find_blob.hpp"
#include "baker/cook/mesh/test_mesh.hpp"
#include "baker/import/test_model.hpp"

namespace kiln::test {
namespace {

using namespace std::string_literals;
using baker::PrimitiveMode;
using testing::ElementsAre;

std::string text_of(std::span<const std::uint8_t> bytes) {
  return {bytes.begin(), bytes.end()};
}

TEST(MeshLayout, PositionsHaveAStreamAndTheRestAreInterleavedWithZeroPadding) {
  const baker::CookedModel model = TestModel()
                                       .cook(R"(
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1, "_M": 2}, "mode": 1}]}],
      "accessors": [{"bufferView": 0, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 8, "componentType": 5121, "normalized": true, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 12, "componentType": 5120, "count": 2, "type": "MAT2"}],
      "bufferViews": [{"buffer": 0, "byteLength": 40, "byteStride": 20}])",
                                             bytes_of<std::int16_t>({-32768, 0, 0}) + "..rgb.ab..cd.." +
                                                 bytes_of<std::int16_t>({0, 32767, 0}) + "..RGB.AB..CD..")
                                       .value();

  const auto mesh = find_blob<Mesh>(model, Asset::of("m.gltf#mesh:mesh"));
  const MeshPrimitive primitive = mesh.primitives()[0];
  std::vector<std::tuple<std::string_view, AttributeType, int, int, bool, int, int>> layout;
  for (const VertexAttribute a : primitive.attributes()) {
    layout.emplace_back(a.semantic(), a.type(), a.components(), a.columns(), a.normalized(), a.stream(), a.offset());
  }
  EXPECT_EQ(layout, (decltype(layout){{"COLOR_0", AttributeType::UInt16, 4, 1, true, 1, 0},
                                      {"POSITION", AttributeType::Float, 3, 1, false, 0, 0},
                                      {"_M", AttributeType::Int8, 2, 2, false, 1, 8}}));
  EXPECT_TRUE(std::ranges::equal(primitive.streams(), std::array{VertexStream{0, 12}, VertexStream{32, 16}}));
  EXPECT_EQ(text_of(primitive.vertices()), bytes_of<float>({-1, 0, 0, 0, 1, 0, 0, 0}) +
                                               "rrggbb\xFF\xFF"
                                               "ab\0\0cd\0\0RRGGBB\xFF\xFF"
                                               "AB\0\0CD\0\0"s);
  EXPECT_EQ(text_of(primitive.indices()), bytes_of<std::uint16_t>({0, 1}));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(primitive.vertices().data()) % 16, 0);
  EXPECT_EQ(mesh.bounds_min(), Vec3(-1, 0, 0));
  EXPECT_EQ(mesh.bounds_max(), Vec3(0, 1, 0));
}

TEST(MeshLayout, SparseValuesReplaceZerosWhereThereIsNoView) {
  const baker::CookedModel model = TestModel()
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

  const MeshPrimitive primitive = find_blob<Mesh>(model, Asset::of("m.gltf#mesh:mesh")).primitives()[0];
  EXPECT_EQ(text_of(primitive.vertices()), bytes_of<float>({0, 0, 0, 7, 8, 9}));
  EXPECT_EQ(text_of(primitive.indices()), bytes_of<std::uint16_t>({0, 1}));
}

TEST(MeshLayout, IndicesHave16BitsUnlessOneWouldBeARestart) {
  for (const auto& [count, expected] : {std::pair{65535, IndexType::UInt16}, {65536, IndexType::UInt32}}) {
    Floats positions(3 * count);
    std::iota(positions.begin(), positions.end(), 0.0F);

    const CookedMesh cooked(raw_primitive({raw_floats("POSITION", 3, positions)}, {}, PrimitiveMode::Points));

    EXPECT_EQ(cooked.primitive().index_type(), expected);
    EXPECT_EQ(read_indices(cooked.primitive()).back(), count - 1);
  }
}

TEST(MeshLayout, CustomIntegersKeepEveryBit) {
  const std::vector<std::uint32_t> ids = {0x7FA00001, 0x80000000};  // as floats, a signalling NaN and -0

  const CookedMesh cooked(
      raw_primitive({raw_floats("POSITION", 3, Floats(6)), raw_attribute("_ID", {AttributeType::UInt32}, ids)}, {},
                    PrimitiveMode::Points),
      {.quantize = true});

  EXPECT_EQ(text_of(cooked.primitive().vertices().subspan(cooked.primitive().streams()[1].offset)), bytes_of(ids));
}

TEST(MeshLayout, DozensOfAttributesAllCountInWeldingAndSpillIntoMoreStreams) {
  std::vector attributes = {raw_floats("POSITION", 3, Floats(4 * 3))};
  for (int number = 10; number < 50; ++number) {
    Floats matrices(4 * 16);
    if (number == 10) matrices[1 * 16] = 5;
    if (number == 49) matrices[2 * 16 + 15] = 7;
    attributes.push_back(raw_attribute("_M" + std::to_string(number), {.components = 4, .columns = 4}, matrices));
  }

  const CookedMesh cooked(raw_primitive(attributes, {}, PrimitiveMode::Points));

  EXPECT_THAT(read_indices(cooked.primitive()), ElementsAre(0, 1, 2, 0));
  ASSERT_EQ(cooked.primitive().streams().size(), 3);
  EXPECT_EQ(cooked.primitive().streams()[1].stride, 2048);
  EXPECT_EQ(cooked.drawn("_M49")[2][15], 7);
}

TEST(MeshLayout, CheckMeshRefusesFieldsThatDisagree) {
  baker::RawPrimitive raw = raw_primitive({raw_floats("POSITION", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0})});
  raw.morph_targets = {{raw_floats("POSITION", 3, Floats(9, 1))}};
  const Mesh::Draft good = *baker::cook_mesh({.primitives = {raw}, .morph_names = {""}, .morph_weights = {0}}, {});
  using Draft = MeshPrimitive::Draft;
  const std::vector<void (*)(Draft&)> faults = {
      [](Draft& p) { p.vertex_count = 0xFFFFFFFF; },
      [](Draft& p) { p.vertices.pop_back(); },
      [](Draft& p) { p.streams[1].offset = 0xFFFFFFF0; },
      [](Draft& p) { p.streams[0].stride = 0; },
      [](Draft& p) { p.attributes.pop_back(); },
      [](Draft& p) { p.attributes[0].stream = 2; },
      [](Draft& p) { p.attributes[0].offset = 4; },
      [](Draft& p) { p.attributes[0].type = AttributeType{6}; },
      [](Draft& p) { p.attributes[1].components = 2; },
      [](Draft& p) { p.topology = Topology{3}; },
      [](Draft& p) { p.indices[0] = 3; },
      [](Draft& p) { p.lods.clear(); },
      [](Draft& p) { p.lods[0].first = 0xFFFFFFFF; },
      [](Draft& p) { p.lods[0].count = 2; },
      [](Draft& p) { p.morphs[0].targets[0] = 1; },
      [](Draft& p) { p.morphs[0].offsets.pop_back(); },
  };
  ASSERT_TRUE(check_mesh(Mesh::root(write_blob(good).data())));

  for (std::size_t i = 0; i < faults.size(); ++i) {
    Mesh::Draft bad = good;
    faults[i](bad.primitives[0]);
    EXPECT_FALSE(check_mesh(Mesh::root(write_blob(bad).data()))) << "fault " << i;
  }
}

}  // namespace
}  // namespace kiln::test
