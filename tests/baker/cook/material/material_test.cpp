#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "baker/cook/find_blob.hpp"
#include "baker/cook/material/test_images.hpp"
#include "kiln/hash.hpp"

namespace kiln::test {
namespace {

using baker::CookedModel;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

TEST(CookMaterial, EachSlotKeepsItsOwnSamplerAndTransform) {
  TestModel files;
  files.inputs.write("wood.png", png_file(4, 2));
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

  ASSERT_THAT(asset_paths(model),
              ElementsAre("wood.png#image:source-color", "wood.png#image:source-data", "m.gltf#material:M"));
  EXPECT_THAT(model.assets[2].needs,
              UnorderedElementsAre(Asset::of(model.assets[0].path), Asset::of(model.assets[1].path)));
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
}

TEST(CookMaterial, ModelsThatEmbedOneImageShareItAndTheMaterialsBytes) {
  const std::string png = png_file(1, 1);
  const std::string members = R"("textures": [{"source": 0}], "materials": [{"emissiveTexture": {"index": 0}}],
      "images": [{"bufferView": 0}], "bufferViews": [{"buffer": 0, "byteLength": )" +
                              std::to_string(png.size()) + "}]";
  const std::string buffers = R"(, "buffers": [{"byteLength": )" + std::to_string(png.size()) + "}]";

  const CookedModel first = TestModel().cook(members, png).value();
  const CookedModel second = TestModel().cook_file("other.glb", glb(gltf(members + buffers), png)).value();

  const std::string image = "#image:" + hash_content(std::as_bytes(std::span(png))).hex() + ":source-color";
  ASSERT_THAT(asset_paths(first), ElementsAre(image, "m.gltf#material:material"));
  ASSERT_THAT(asset_paths(second), ElementsAre(image, "other.glb#material:material"));
  EXPECT_EQ(first.assets[1].bytes.load().text(), second.assets[1].bytes.load().text());
}

TEST(CookMaterial, AnExtensionFillsItsOwnFieldsAndAnAbsentOneReadsAsItsDefaults) {
  TestModel files;
  const CookedModel model = files
                                .cook(R"("materials": [{"name": "M", "extensions": {
      "KHR_materials_clearcoat": {"clearcoatFactor": 0.25, "clearcoatRoughnessFactor": 0.75},
      "KHR_materials_volume": {"thicknessFactor": 2, "attenuationColor": [1, 0.5, 0]},
      "KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_sheen": {}}}])")
                                .value();

  const auto material = find_blob<Material>(model, Asset::of("m.gltf#material:M"));
  EXPECT_EQ(std::tuple(material.clearcoat().factor(), material.clearcoat().roughness()), std::tuple(0.25F, 0.75F));
  EXPECT_EQ(std::tuple(material.volume().thickness(), material.volume().attenuation_distance()),
            std::tuple(2.0F, 0.0F));
  EXPECT_EQ(material.volume().attenuation_color(), Vec3(1, 0.5, 0));
  EXPECT_EQ(std::tuple(material.emissive_strength(), material.ior()), std::tuple(8.0F, 1.5F));
  EXPECT_TRUE(material.sheen());
  EXPECT_FALSE(material.specular());
  EXPECT_EQ(std::tuple(material.specular().factor(), material.iridescence().ior()), std::tuple(1.0F, 1.3F));
}

TEST(CookMaterial, AWrongTypeInAnExtensionIsAnErrorAtItsPlace) {
  TestModel files;

  EXPECT_FALSE(files.cook(R"("materials": [{"extensions": {
      "KHR_materials_ior": {"ior": "glass"},
      "KHR_materials_sheen": {"sheenColorFactor": [1, 1]},
      "KHR_materials_volume": {"thicknessTexture": {"index": 3}}}}])"));
  EXPECT_THAT(
      files.reports(),
      UnorderedElementsAre(
          "m.gltf:3: error: materials[0].extensions.KHR_materials_ior.ior: must be a number",
          "m.gltf:4: error: materials[0].extensions.KHR_materials_sheen.sheenColorFactor: must have 3 numbers, not 2",
          "m.gltf:5: error: materials[0].extensions.KHR_materials_volume.thicknessTexture.index: there is no "
          "textures[3]; the file has 0"));
}

TEST(CookMaterial, TangentsFollowTheNormalMapThenTheClearcoatsThenAnisotropy) {
  const auto set_for = [](const std::string& material) {
    TestModel files;
    files.inputs.write("a.png", png_file(1, 1));
    files.inputs.write("m.gltf", gltf(R"("images": [{"uri": "a.png"}], "textures": [{"source": 0}], "materials": [{)" +
                                      material + "}]"));
    return baker::import_model("m.gltf", files.inputs, files.diagnostics).value().materials[0].tangent_uv_set;
  };
  const std::string coat = R"("KHR_materials_clearcoat": {"clearcoatNormalTexture": {"index": 0, "texCoord": 2}})";
  const std::string brushed = R"("KHR_materials_anisotropy": {"anisotropyTexture": {"index": 0, "texCoord": 3}})";

  EXPECT_EQ(set_for(R"("emissiveTexture": {"index": 0})"), -1);
  EXPECT_EQ(set_for(R"("normalTexture": {"index": 0, "texCoord": 1}, "extensions": {)" + coat + "}"), 1);
  EXPECT_EQ(set_for(R"("extensions": {)" + brushed + ", " + coat + "}"), 2);
  EXPECT_EQ(set_for(R"("extensions": {)" + brushed + "}"), 3);
  EXPECT_EQ(set_for(R"("extensions": {"KHR_materials_anisotropy": {}})"), 0);
}

TEST(CookMaterial, IdentitiesDependOnNeitherSettingsNorPaths) {
  const auto identity = [](const std::string& folder, baker::TextureSettings settings, std::uint32_t side) {
    TestModel files;
    files.inputs.write(folder + "a.png", png_file(side, side));
    files.inputs.write(folder + "m.gltf", gltf(R"("images": [{"uri": "a.png"}], "textures": [{"source": 0}],
        "materials": [{"emissiveTexture": {"index": 0}}])"));
    const baker::RawModel raw = baker::import_model(folder + "m.gltf", files.inputs, files.diagnostics).value();
    return baker::cook_materials(folder + "m.gltf", raw.materials, raw.images, settings, 1, nullptr, files.diagnostics)
        .value()
        .identities[0];
  };

  EXPECT_EQ(identity("", {}, 4), identity("moved/", {baker::TextureStorage::Bc, 2}, 4));
  EXPECT_EQ(identity("", {}, 4), identity("", {baker::TextureStorage::None}, 4));
  EXPECT_NE(identity("", {}, 4), identity("", {}, 5));
}

}  // namespace
}  // namespace kiln::test
