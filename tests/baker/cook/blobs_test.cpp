#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "baker/cook/find_blob.hpp"
#include "baker/import/test_model.hpp"

namespace kiln::test {
namespace {

using namespace std::string_literals;
using baker::CookedModel;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;

constexpr char kTriangle[] = R"("accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                                "bufferViews": [{"buffer": 0, "byteLength": 36}], )";

std::string text_of(std::span<const std::uint8_t> bytes) {
  return {bytes.begin(), bytes.end()};
}

std::vector<std::string> paths_of(const CookedModel& model) {
  std::vector<std::string> paths;
  paths.reserve(model.assets.size());
  for (const baker::CookedAsset& asset : model.assets) paths.push_back(asset.path);
  return paths;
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

TEST(CookModel, OnlyMixedMaterialsNeedAListAndEqualGeometryIsEqualBytes) {
  TestModel files;
  const CookedModel model = files
                                .cook(kTriangle + R"("materials": [{"name": "Red"}], "meshes": [
      {"name": "Same", "primitives": [{"attributes": {"POSITION": 0}, "material": 0},
                                      {"attributes": {"POSITION": 0}, "material": 0}]},
      {"name": "Mixed", "primitives": [{"attributes": {"POSITION": 0}}, {"attributes": {}},
                                       {"attributes": {"POSITION": 0}, "material": 0}]},
      {"name": "Empty"}], "nodes": [{"mesh": 0}, {"mesh": 1}, {"mesh": 2}])"s,
                                      triangle_bytes())
                                .value();

  const Asset red = Asset::of("m.gltf#material:Red");
  EXPECT_THAT(paths_of(model),
              ElementsAre("m.gltf#material:Red", "m.gltf#mesh:Same", "m.gltf#mesh:Mixed", "m.gltf#materials:Mixed"));
  EXPECT_EQ(model.nodes[0].material, red);
  EXPECT_THAT(find_blob<MaterialList>(model, model.nodes[1].material).materials(), ElementsAre(Asset(), red));
  EXPECT_THAT(find_asset(model, model.nodes[1].material).needs, ElementsAre(red));
  EXPECT_EQ(find_asset(model, model.nodes[0].mesh).bytes.text(), find_asset(model, model.nodes[1].mesh).bytes.text());
  EXPECT_FALSE(model.nodes[2].mesh);
  EXPECT_THAT(files.reports(), ElementsAre(HasSubstr("warning: meshes[1].primitives[1]: it has no POSITION")));
}

TEST(CookModel, RepeatedAssetNamesFollowTheirContent) {
  const std::string rough = R"({"name": "Paint"})";
  const std::string smooth = R"({"name": "Paint", "pbrMetallicRoughness": {"roughnessFactor": 0}})";

  const auto paths = paths_of(TestModel().cook(R"("materials": [)" + rough + "," + smooth + "]").value());
  const auto swapped = paths_of(TestModel().cook(R"("materials": [)" + smooth + "," + rough + "]").value());

  ASSERT_THAT(paths, ElementsAre(MatchesRegex("m.gltf#material:Paint#.{6}"), testing::Ne(paths.at(0))));
  EXPECT_THAT(swapped, ElementsAre(paths[1], paths[0]));
}

TEST(CookMaterial, EachSlotKeepsItsOwnSamplerAndTransform) {
  TestModel files;
  files.inputs.write("wood.png", png_header(4, 2));
  files.inputs.write("wood.ktx2", "never looked at");
  const CookedModel model = files
                                .cook(R"("images": [{"uri": "wood.ktx2"}, {"uri": "wood.png"}, {"uri": "./wood.png"}],
      "samplers": [{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}],
      "textures": [{"source": 1, "sampler": 0, "extensions": {"KHR_texture_basisu": {"source": 0}}},
                   {"extensions": {"EXT_texture_webp": {"source": 2}}}],
      "materials": [{"name": "M", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "emissiveFactor": [0, 0.5, 1], "extensions": {"KHR_materials_unlit": {}},
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.75], "metallicFactor": 0,
          "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [1, 0.5], "texCoord": 2}}}},
        "normalTexture": {"index": 1, "texCoord": 1, "scale": 3,
          "extensions": {"KHR_texture_transform": {"scale": [2, 4], "rotation": 1.5}}}}])")
                                .value();

  ASSERT_THAT(paths_of(model), ElementsAre("wood.png", "m.gltf#material:M"));
  EXPECT_THAT(model.assets[1].needs, ElementsAre(Asset::of("wood.png")));
  const auto material = find_blob<Material>(model, Asset::of("m.gltf#material:M"));
  EXPECT_EQ(material.base_color(), Vec4(1, 0.5, 0, 0.75));
  EXPECT_EQ(material.emissive(), Vec3(0, 0.5, 1));
  EXPECT_EQ(std::tuple(material.metallic(), material.roughness(), material.alpha_mode(), material.alpha_cutoff()),
            std::tuple(0.0F, 1.0F, AlphaMode::Mask, 0.25F));
  EXPECT_TRUE(material.double_sided() && material.unlit());
  EXPECT_FALSE(material.emissive_texture());

  const auto placing = [](TextureSlot s) {
    return std::tuple(s.uv_set(), s.uv_offset(), s.uv_rotation(), s.uv_scale());
  };
  const TextureSlot color = material.base_color_texture();
  EXPECT_EQ(placing(color), std::tuple(2U, Vec2(1, 0.5), 0.0F, Vec2(1, 1)));
  EXPECT_EQ(placing(material.normal_texture()), std::tuple(1U, Vec2(0, 0), 1.5F, Vec2(2, 4)));
  EXPECT_EQ(material.normal_texture().strength(), 3);
  EXPECT_EQ(material.normal_texture().wrap_u(), TextureWrap::Repeat);
  EXPECT_EQ(std::tuple(color.mag_filter(), color.min_filter(), color.mip_filter(), color.wrap_u(), color.wrap_v()),
            std::tuple(TextureFilter::Nearest, TextureFilter::Linear, MipFilter::Nearest, TextureWrap::ClampToEdge,
                       TextureWrap::MirroredRepeat));

  EXPECT_EQ(baker::cook_image("wood.png", files.inputs, files.diagnostics).value().bytes.text(),
            model.assets[0].bytes.text());
}

TEST(CookMaterial, ModelsThatEmbedOneImageShareItAndTheMaterialsBytes) {
  const std::string used = R"("textures": [{"source": 0}], "materials": [{"emissiveTexture": {"index": 0}}], )";
  const std::string png = png_header(1, 1);

  const CookedModel first = TestModel()
                                .cook(used + R"("images": [{"bufferView": 0}],
      "bufferViews": [{"buffer": 0, "byteLength": 24}])",
                                      png)
                                .value();
  const CookedModel second =
      TestModel()
          .cook_file("other.gltf",
                     gltf(used + R"("images": [{"uri": "data:image/jpeg;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB"}])"))
          .value();

  const std::string image = "#image:" + hash_content(std::as_bytes(std::span(png))).hex();
  ASSERT_THAT(paths_of(first), ElementsAre(image, "m.gltf#material:material"));
  ASSERT_THAT(paths_of(second), ElementsAre(image, "other.gltf#material:material"));
  EXPECT_EQ(first.assets[1].bytes.text(), second.assets[1].bytes.text());
}

TEST(CookImage, FormatAndSizeComeFromTheHeaderAndEveryTruncationIsAnError) {
  const std::pair<std::string, ImageFormat> files_of_300_by_2[] = {
      {png_header(300, 2), ImageFormat::Png},
      {"\xFF\xD8\xFF\xE1\0\6\xFF\xC0..\xFF\xFF\xC2\0\21\10\0\2\1\x2C"s, ImageFormat::Jpeg},
      {"RIFF....WEBPVP8 .......\x9D\1\x2A\x2C\1\2\0"s, ImageFormat::Webp},
      {"RIFF....WEBPVP8L..../\x2B\x41\0\0"s, ImageFormat::Webp},
      {"RIFF....WEBPVP8X........\x2B\1\0\1\0\0"s, ImageFormat::Webp},
      {"\xABKTX 20\xBB\r\n\x1A\n........"s + bytes_of<int>({300, 2}), ImageFormat::Ktx2},
  };
  for (const auto& [bytes, format] : files_of_300_by_2) {
    TestModel files;
    files.inputs.write("a.png", bytes);
    const CookedModel model{.assets = {baker::cook_image("a.png", files.inputs, files.diagnostics).value()}};

    const auto image = find_blob<Image>(model, Asset::of("a.png"));
    EXPECT_EQ(std::tuple(image.format(), image.width(), image.height()), std::tuple(format, 300U, 2U));
    EXPECT_EQ(text_of(image.bytes()), bytes);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      files.inputs.write("a.png", bytes.substr(0, size));
      EXPECT_FALSE(baker::cook_image("a.png", files.inputs, files.diagnostics)) << size;
    }
  }
}

TEST(CookImage, AHugeHeaderIsRefusedByItsLimit) {
  TestModel files;
  files.inputs.write("a.png", png_header(65535, 1));

  EXPECT_FALSE(files.cook(R"("images": [{"uri": "a.png"}], "textures": [{"source": 0}],
                             "materials": [{"emissiveTexture": {"index": 0}}])"));
  EXPECT_THAT(files.reports(), ElementsAre(R"(m.gltf:2: error: images[0]: "a.png": the image is 65535 by 1 pixels, )"
                                           "past the limit of 32768 a side"));
}

}  // namespace
}  // namespace kiln::test
