#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "baker/cook/find_blob.hpp"
#include "baker/import/test_model.hpp"
#include "cook/material/cook_material.hpp"
#include "import/import_model.hpp"

namespace kiln::test {
namespace {

using namespace std::string_literals;
using baker::CookedModel;
using testing::ElementsAre;

std::string text_of(std::span<const std::uint8_t> bytes) {
  return {bytes.begin(), bytes.end()};
}

std::vector<std::string> paths_of(const CookedModel& model) {
  std::vector<std::string> paths;
  paths.reserve(model.assets.size());
  for (const baker::CookedAsset& asset : model.assets) paths.push_back(asset.path);
  return paths;
}

std::optional<baker::CookedAsset> cook_image_file(const std::string& path, TestModel& files) {
  const std::optional<baker::RawImage> raw = baker::import_image_file(path, files.inputs, files.diagnostics);
  return raw ? baker::cook_image(*raw, {}, nullptr, files.diagnostics) : std::nullopt;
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

  EXPECT_EQ(cook_image_file("wood.png", files).value().bytes.text(), model.assets[0].bytes.text());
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
    const CookedModel model{.assets = {cook_image_file("a.png", files).value()}};

    const auto image = find_blob<Image>(model, Asset::of("a.png"));
    EXPECT_EQ(std::tuple(image.format(), image.width(), image.height()), std::tuple(format, 300U, 2U));
    EXPECT_EQ(text_of(image.bytes()), bytes);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      files.inputs.write("a.png", bytes.substr(0, size));
      EXPECT_FALSE(cook_image_file("a.png", files)) << size;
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
