#include "import/meshopt.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <meshoptimizer.h>

#include <cstring>
#include <numeric>

#include "baker/import/test_model.hpp"

namespace kiln::test {
namespace {

using baker::GltfMeshopt;
using testing::ElementsAre;
using testing::HasSubstr;
using Packed = std::vector<std::uint8_t>;

// From the encoder of meshoptimizer 1.3, which the packaged library predates. Each test says what went in.
constexpr std::string_view kEveryChannelMode =
    "a13f5b71ae0052ea5900e17bd52b69ecb84ee2b0a40a7152ac851f90c79fd7d79fc7901f85ac52710aa48ddf8700e8b67450cae4239c6a"
    "216e66f64e20e793b8671bb55773b29373d2d37795bb471833c7404c745500030303020c0a080a0df3efede9ece3edd7d4d3d7dec2dade"
    "d7dcaa978d8a878db9a7bab04e496510e00007070700c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2c2"
    "c2c2c2c2c2c22a05555555555555555555555555555555555555550000000015155555555555555555550000152aaaaaaaaaaaaaaaaaaa"
    "00000180011211009249da01dd46958e4dd605e142998a51d209e53e9d8655ce0de93aa18259ca11ed36a57e5dc6152a0aaaaaaaaaaaaa"
    "aaaaaaaaaaaaaaaaaaaaaaaaaa0000000000f3153c170d74133c150ff41d33140d741f350c13f41d370c15731c350c17fd14330c157f14"
    "0d330000000000007a440000ffff000000000000000002010032";
constexpr std::string_view kByteColors = "a1ff004ccb009c66007e000031cb00000000000000000000000000000000000000407fc1ff00";
constexpr std::string_view kShortColors =
    "a1ffff00cccb00040b00636600150800010000080000cecb00010b00000000000000000000000000000004ff0701fcff0f0000";
constexpr std::string_view kThreeBlocks =
    "a1a95555555500808080808080808080808080808080808080808080808080808080808080808080808080808080808080808080808080"
    "808080808080808080808080808080a9555555558080808080808080808080808080808080808080808080808080808080808080808080"
    "8080808080808080808080808080808080808080808080808080808080a955058080808080808080808080808080808080808080808000"
    "00000000000000000000000000000000000000000000000000";

Packed from_hex(std::string_view hex) {
  Packed bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16)));
  }
  return bytes;
}

template <class T>
std::vector<T> unpacked(const GltfMeshopt& how, const Packed& packed) {
  const Result<Bytes> bytes = baker::decode_meshopt(how, std::as_bytes(std::span(packed)));
  std::vector<T> values(bytes ? bytes->size() / sizeof(T) : 0);
  if (!values.empty()) std::memcpy(values.data(), bytes->data(), bytes->size());
  return values;
}

Packed pack_vertices(const void* vertices, std::size_t count, std::size_t stride) {
  Packed packed(meshopt_encodeVertexBufferBound(count, stride));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), vertices, count, stride));
  return packed;
}

TEST(Meshopt, Version1HasByteShortAndRotatedDeltas) {
  struct Element {
    float number;
    std::uint16_t shorts[2];
    std::uint8_t bytes[4];
    std::uint32_t bits;
  };
  const auto elements = unpacked<Element>({.count = 40, .stride = 16}, from_hex(kEveryChannelMode));

  ASSERT_EQ(elements.size(), 40U);
  for (std::uint32_t i = 0; i < 40; ++i) {
    EXPECT_EQ(elements[i].number, static_cast<float>(1000 + i * i * 0.37 * (i % 2 != 0 ? -1 : 1))) << i;
    EXPECT_THAT(elements[i].shorts, ElementsAre(i * 97, 65535 - i * 131)) << i;
    EXPECT_THAT(elements[i].bytes, ElementsAre(i, i == 7 ? 9 : 0, i * i * 73 % 256, i * 5)) << i;
    EXPECT_EQ(elements[i].bits, (i * 2654435761U >> 7 & 255) << 5) << i;
  }
}

TEST(Meshopt, Version1GoesOnFromBlockToBlock) {
  const auto words = unpacked<std::uint32_t>({.count = 600, .stride = 4}, from_hex(kThreeBlocks));

  ASSERT_EQ(words.size(), 600U);
  for (std::uint32_t i = 0; i < 600; ++i) EXPECT_EQ(words[i], i / 4);
}

TEST(Meshopt, EveryTruncationAndExtensionOfVersion1IsAnError) {
  const Packed whole = from_hex(kEveryChannelMode);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_TRUE(
        unpacked<char>({.count = 40, .stride = 16}, {whole.begin(), whole.begin() + std::ptrdiff_t(size)}).empty())
        << size;
  }
  EXPECT_TRUE(unpacked<char>({.count = 24, .stride = 16}, whole).empty());
  EXPECT_TRUE(unpacked<char>({.count = 400, .stride = 16}, whole).empty());
}

TEST(Meshopt, ColorsComeBackFromLumaAndChroma) {
  const std::vector<double> colors = {1, 0, 0, 1, 0.2, 0.4, 0.6, 0.8, 0, 0, 0, 0};
  const auto bytes = unpacked<std::uint8_t>({3, 4, {}, GltfMeshopt::Filter::Color}, from_hex(kByteColors));
  const auto shorts = unpacked<std::uint16_t>({3, 8, {}, GltfMeshopt::Filter::Color}, from_hex(kShortColors));

  for (std::size_t i = 0; i < colors.size(); ++i) {
    EXPECT_NEAR(bytes.at(i) / 255.0, colors[i], 1.01 / 255) << i;
    EXPECT_NEAR(shorts.at(i) / 65535.0, colors[i], 1.01 / 4095) << i;
  }
}

TEST(Meshopt, DirectionsRotationsAndFloatsComeBackFromTheirFilters) {
  const float direction[] = {0, -0.6F, -0.8F, 1};
  const float rotation[] = {0.5F, -0.1F, 0.1F, 0.8544F};
  const float numbers[] = {1.5F, -1024};
  std::uint8_t filtered[8];
  const auto through = [&]<class T>(GltfMeshopt::Filter filter, T /*number*/) {
    return unpacked<T>({1, 8, {}, filter}, pack_vertices(filtered, 1, 8));
  };

  meshopt_encodeFilterOct(filtered, 1, 8, 16, direction);
  const auto unit = through(GltfMeshopt::Filter::Octahedral, std::int16_t{});
  meshopt_encodeFilterQuat(filtered, 1, 8, 16, rotation);
  const auto quat = through(GltfMeshopt::Filter::Quaternion, std::int16_t{});
  meshopt_encodeFilterExp(filtered, 1, 8, 20, numbers);

  EXPECT_THAT(through(GltfMeshopt::Filter::Exponential, float{}), ElementsAre(1.5F, -1024));
  for (int i = 0; i < 4; ++i) {
    EXPECT_NEAR(unit.at(i) / 32767.0, direction[i], 1e-4);
    EXPECT_NEAR(quat.at(i) / 32767.0, rotation[i], 1e-4);
  }
}

TEST(Meshopt, IndexSequencesKeepTheirOrder) {
  const std::uint32_t indices[] = {7, 0, 70000, 3};
  Packed packed(meshopt_encodeIndexSequenceBound(4, 70001));
  packed.resize(meshopt_encodeIndexSequence(packed.data(), packed.size(), indices, 4));

  EXPECT_THAT(unpacked<std::uint32_t>({4, 4, GltfMeshopt::Mode::Indices}, packed), ElementsAre(7, 0, 70000, 3));
}

TEST(Meshopt, AViewThatBreaksTheExtensionsRulesIsNamed) {
  const std::pair<std::string, const char*> cases[] = {
      {R"("mode": "ATTRIBUTES", "count": 3, "byteStride": 6)", "a byteStride from 4 to 256"},
      {R"("mode": "ATTRIBUTES", "count": 3, "byteStride": 0)", "a byteStride from 4 to 256"},
      {R"("mode": "ATTRIBUTES", "count": 3, "byteStride": 12, "filter": "OCTAHEDRAL")", "a byteStride of 4 or 8"},
      {R"("mode": "ATTRIBUTES", "count": 3, "byteStride": 4, "filter": "QUATERNION")", "a byteStride of 8"},
      {R"("mode": "TRIANGLES", "count": 4, "byteStride": 2)", "a count that 3 divides"},
      {R"("mode": "INDICES", "count": 4, "byteStride": 1)", "a byteStride of 2 or 4"},
      {R"("mode": "ATTRIBUTES", "count": 3, "byteStride": 12)", "its meshopt data is damaged"},
      {R"("mode": "ATTRIBUTES", "count": 20000000, "byteStride": 12)", "does not hold 20000000 elements"},
      {R"("mode": "ATTRIBUTES", "count": 2000000000, "byteStride": 256)", "more than the limit of 256 MiB"},
  };
  for (const auto& [members, expected] : cases) {
    TestModel model;
    EXPECT_FALSE(model.cook(R"("bufferViews": [{"buffer": 0, "byteLength": 36, "extensions": {"EXT_meshopt_compression":
                               {"buffer": 0, "byteLength": 36, )" +
                                members + "}}}]",
                            triangle_bytes()));
    EXPECT_THAT(model.reports(), ElementsAre(testing::AllOf(HasSubstr("error: bufferViews[0]"), HasSubstr(expected))));
  }
}

}  // namespace
}  // namespace kiln::test
