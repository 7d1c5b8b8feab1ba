#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "baker/cook/material/test_images.hpp"
#include "import/import_image.hpp"

namespace kiln::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

TEST(ImageFile, FormatAndSizeComeFromTheHeaderAndEveryTruncationOfThatIsAnError) {
  const std::pair<std::string, ImageFormat> headers_of_300_by_2[] = {
      {png_header(300, 2), ImageFormat::Png},
      {"\xFF\xD8\xFF\xE1\0\6\xFF\xC0..\xFF\xFF\xC2\0\21\10\0\2\1\x2C"s, ImageFormat::Jpeg},
      {"RIFF....WEBPVP8 .......\x9D\1\x2A\x2C\1\2\0"s, ImageFormat::Webp},
      {"RIFF....WEBPVP8L..../\x2B\x41\0\0"s, ImageFormat::Webp},
      {"RIFF....WEBPVP8X........\x2B\1\0\1\0\0"s, ImageFormat::Webp},
      {"\xABKTX 20\xBB\r\n\x1A\n........"s + bytes_of<int>({300, 2}), ImageFormat::Ktx2},
  };
  for (const auto& [bytes, format] : headers_of_300_by_2) {
    const Result<baker::RawImage> image = baker::import_image(Bytes::adopt(bytes), {});
    ASSERT_TRUE(image);
    EXPECT_EQ(std::tuple(image->format, image->width, image->height), std::tuple(format, 300U, 2U));
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_FALSE(baker::import_image(Bytes::adopt(bytes.substr(0, size)), {})) << size;
    }
  }
}

TEST(ImageFile, AWholeFileIsStoredAsItIsAndEveryTruncationIsAnError) {
  // The JPEG's first segment holds an end marker, as a thumbnail would.
  for (const std::string& bytes : {png_file(3, 2), ktx2_file(3, 2), "RIFF\22\0\0\0WEBPVP8L\6\0\0\0/\x2B\x41\0\0\0"s,
                                   "\xFF\xD8\xFF\xE1\0\4\xFF\xD9\xFF\xC0\0\10\10\0\2\0\3\1..\xFF\0..\xFF\xD9"s}) {
    TestModel files;
    const baker::CookedAsset asset = cook_image_file(bytes, files).value();

    const std::span<const std::uint8_t> stored = Image::root(asset.bytes.data()).bytes();
    EXPECT_EQ(asset.path, "a.png");
    EXPECT_EQ(std::string(stored.begin(), stored.end()), bytes);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_FALSE(cook_image_file(bytes.substr(0, size), files)) << size;
    }
  }
}

TEST(ImageFile, AChangedByteInAPngsPixelsIsFoundWithoutDecoding) {
  TestModel files;
  std::string png = png_file(4, 4);
  png[png.find("IDAT") + 8] ^= 1;
  files.inputs.write("a.png", png);

  EXPECT_FALSE(cook_textured(R"("emissiveTexture": {"index": 0})", files));
  EXPECT_THAT(files.reports(), ElementsAre(R"(m.gltf: error: images[0]: "a.png": the PNG image cannot be decoded: )"
                                           "the checksum of its IDAT chunk is wrong"));
}

TEST(ImageFile, AHugeHeaderIsRefusedByItsLimit) {
  const auto reports_on = [](const std::string& png) {
    TestModel files;
    files.inputs.write("a.png", png);
    EXPECT_FALSE(cook_textured(R"("emissiveTexture": {"index": 0})", files));
    return files.reports();
  };
  const std::string start = R"(m.gltf:2: error: images[0]: "a.png": the image is )";

  EXPECT_THAT(
      reports_on(png_header(65535, 1)),
      ElementsAre(
          start +
          "65535 by 1 pixels, past the limit of 32768 a side; raise \"image_side\" under \"limits\" in kiln.json"));
  EXPECT_THAT(reports_on(png_header(16384, 16384)),
              ElementsAre(start + "16384 by 16384 pixels and would decode to 1024 MiB, past the limit of 256 MiB for a "
                                  "file of its size; raise \"image_mib\" under \"limits\" in kiln.json"));
}

TEST(ImageFile, ALargerFileMayHaveMorePixelsUpToAGibibyte) {
  const auto is_taken = [](std::uint16_t width, std::uint16_t height, std::size_t file_size) {
    return static_cast<bool>(
        baker::import_image(Bytes::adopt(png_header(width, height) + std::string(file_size, 0)), {}));
  };

  EXPECT_TRUE(is_taken(8192, 8192, 0));
  EXPECT_FALSE(is_taken(16384, 16384, 2 << 20));
  EXPECT_TRUE(is_taken(16384, 16384, 3 << 20));
  EXPECT_FALSE(is_taken(16384, 16385, 8 << 20));
}

TEST(ImageFile, Ktx2PassesThroughWithAWarningForEachSettingAndForAMissingExtension) {
  TestModel files;
  files.settings.textures = {baker::TextureStorage::Bc, 4};
  files.inputs.write("a.png", ktx2_file(8, 8));

  const baker::CookedModel model = cook_textured(R"("emissiveTexture": {"index": 0})", files).value();

  const Image image = Image::root(model.assets[0].bytes.data());
  EXPECT_EQ(std::tuple(image.format(), image.width(), image.bytes().size()), std::tuple(ImageFormat::Ktx2, 8U, 108U));
  const std::string start = R"(m.gltf: warning: images[0]: "a.png": a KTX2 image is stored as it is, so )";
  EXPECT_THAT(
      files.reports(),
      ElementsAre("m.gltf:2: warning: textures[0].source: images[0] is KTX2, which glTF allows only through "
                  "KHR_texture_basisu; it is used all the same",
                  start + R"("textures" does not apply to it)", start + R"("max_texture_size" does not apply to it)"));
}

}  // namespace
}  // namespace kiln::test
