#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "baker/cook/material/test_images.hpp"

namespace kiln::test {
namespace {

using baker::TextureStorage;
using testing::ElementsAre;

constexpr baker::Pixel kTranslucent{10, 20, 30, 40};

// "a.png#image:" is left off.
std::vector<std::string> recipes_of(const std::string& material, baker::TextureSettings settings) {
  TestModel files;
  files.settings.textures = settings;
  files.inputs.write("a.png", png_file(8, 8));
  std::vector<std::string> paths = asset_paths(cook_textured(material, files).value());
  paths.pop_back();
  for (std::string& path : paths) path.erase(0, path.find(':') + 1);
  return paths;
}

TEST(CookTexture, UsesShareATextureUnlessItsBytesWouldDiffer) {
  const std::string packed = R"("pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}},
                                "occlusionTexture": {"index": 0})";

  EXPECT_THAT(recipes_of(packed, {}), ElementsAre("source-data"));
  EXPECT_THAT(recipes_of(packed, {TextureStorage::Rgba8, 8}), ElementsAre("rgba8-data"));
  EXPECT_THAT(recipes_of(packed, {TextureStorage::Source, 7}), ElementsAre("source-data-max7"));
  EXPECT_THAT(recipes_of(packed, {TextureStorage::Bc}), ElementsAre("bc-gb", "bc-r"));
  EXPECT_THAT(recipes_of(packed, {TextureStorage::None}), ElementsAre());
}

// A quarter of 255 is 63.75, and a half 127.5.
TEST(CookTexture, TheAlphaTestAllowsForTheFactor) {
  const auto masked = [](const std::string& alpha) {
    return recipes_of(R"("alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {
        "baseColorTexture": {"index": 0}, "baseColorFactor": [1, 1, 1, )" +
                          alpha + "]}",
                      {TextureStorage::Rgba8});
  };

  EXPECT_THAT(masked("1"), ElementsAre("rgba8-coverage-test64"));
  EXPECT_THAT(masked("0.5"), ElementsAre("rgba8-coverage-test128"));
  EXPECT_THAT(masked("0"), ElementsAre("rgba8-coverage"));
}

TEST(CookTexture, FormatAndColourSpaceFollowTheUse) {
  using enum ImageFormat;
  using enum ColorSpace;
  const auto cooked = [](const std::string& material, baker::Pixel pixel) {
    TestModel files;
    files.settings.textures.storage = TextureStorage::Bc;
    files.inputs.write("a.png", png_file(4, 4, {pixel}));
    const baker::CookedModel model = cook_textured(material, files).value();
    const Image image = Image::root(model.assets[0].bytes.data());
    return std::pair(image.format(), image.color_space());
  };
  const std::string color = R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})";
  const std::string blended = color + R"(, "alphaMode": "BLEND")";

  EXPECT_EQ(cooked(color, kTranslucent), std::pair(Bc1, Srgb));
  EXPECT_EQ(cooked(blended, kTranslucent), std::pair(Bc3, Srgb));
  EXPECT_EQ(cooked(blended, {10, 20, 30, 255}), std::pair(Bc1, Srgb));
  EXPECT_EQ(cooked(R"("normalTexture": {"index": 0})", kTranslucent), std::pair(Bc5, Linear));
  EXPECT_EQ(cooked(R"("occlusionTexture": {"index": 0})", kTranslucent), std::pair(Bc4, Linear));
}

TEST(CookTexture, AnImageThatAFieldNamesFollowsItsTextureUse) {
  const auto cooked = [](baker::TextureUse use, baker::Pixel pixel) {
    TestModel files;
    files.settings.textures = {.storage = TextureStorage::Bc, .use = use};
    const baker::CookedAsset asset = cook_image_file(png_file(4, 4, {pixel}), files).value();
    const Image image = Image::root(asset.bytes.data());
    return std::pair(image.format(), image.color_space());
  };

  EXPECT_EQ(cooked(baker::TextureUse::Color, kTranslucent), std::pair(ImageFormat::Bc3, ColorSpace::Srgb));
  EXPECT_EQ(cooked(baker::TextureUse::Data, kTranslucent), std::pair(ImageFormat::Bc3, ColorSpace::Linear));
  EXPECT_EQ(cooked(baker::TextureUse::Data, {9, 9, 9, 255}), std::pair(ImageFormat::Bc4, ColorSpace::Linear));
  EXPECT_EQ(cooked(baker::TextureUse::Normal, kTranslucent), std::pair(ImageFormat::Bc5, ColorSpace::Linear));
}

// In blocks of 8 bytes, 10 by 5 is 3 by 2, and then come 2 by 1, 1 by 1 and 1 by 1.
TEST(CookTexture, LevelsAreWholeBlocksOnSixteenByteBoundaries) {
  TestModel files;
  files.settings.textures.storage = TextureStorage::Bc;
  const baker::CookedAsset asset = cook_image_file(png_file(10, 5), files).value();

  const Image image = Image::root(asset.bytes.data());
  std::vector<std::array<std::uint32_t, 5>> levels;
  for (const ImageLevel& l : image.levels()) levels.push_back({l.width, l.height, l.offset, l.size, l.row_size});
  EXPECT_THAT(levels, ElementsAre(ElementsAre(10, 5, 0, 48, 24), ElementsAre(5, 2, 48, 16, 16),
                                  ElementsAre(2, 1, 64, 8, 8), ElementsAre(1, 1, 80, 8, 8)));
  EXPECT_EQ(image.bytes().size(), 88U);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(image.bytes().data()) % 16, 0U);
}

}  // namespace
}  // namespace kiln::test
