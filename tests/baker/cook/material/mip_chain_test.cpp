#include "cook/material/mip_chain.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "cook/material/srgb.hpp"

namespace kiln::test {
namespace {

using baker::Extent;
using baker::ImageRole;
using baker::Pixel;
using baker::Pixels;
using baker::TextureRecipe;
using testing::ElementsAre;

constexpr Pixel kBlack{0, 0, 0, 255};
constexpr Pixel kWhite{255, 255, 255, 255};

std::vector<Pixels> mips_of(Extent extent, const std::vector<Pixel>& pattern, TextureRecipe recipe) {
  Pixels image(extent);
  for (std::size_t i = 0; i < extent.area(); ++i) image.all()[i] = pattern[i % pattern.size()];
  recipe.storage = baker::TextureStorage::Rgba8;
  return baker::mip_chain(std::move(image), recipe);
}

Pixel mean_of(const std::vector<Pixel>& row, ImageRole role) {
  return mips_of({static_cast<std::uint32_t>(row.size()), 1}, row, {.role = role}).back().all()[0];
}

TEST(Srgb, AgreesWithTheStandardsFormulaAndRoundsToTheNearestCode) {
  const auto light = [](double code) {
    return code / 255 <= 0.04045 ? code / 255 / 12.92 : std::pow((code / 255 + 0.055) / 1.055, 2.4);
  };
  for (int code = 0; code < 256; ++code) {
    EXPECT_FLOAT_EQ(baker::srgb_to_linear(static_cast<std::uint8_t>(code)), static_cast<float>(light(code)));
    EXPECT_EQ(baker::linear_to_srgb(static_cast<float>(light(code - 0.49))), code);
    EXPECT_EQ(baker::linear_to_srgb(static_cast<float>(light(code + 0.49))), code);
  }
}

// Half of the light is 1.055 * 0.5^(1 / 2.4) - 0.055 = 0.7354 of 255.
TEST(MipChain, ACheckerKeepsItsLightAsColourAndItsMeanAsData) {
  const std::vector<Pixel> checker{kBlack, kWhite, kWhite, kBlack};

  EXPECT_THAT(mips_of({2, 2}, checker, {.role = ImageRole::Color})[1].all()[0], ElementsAre(188, 188, 188, 255));
  EXPECT_THAT(mips_of({2, 2}, checker, {.role = ImageRole::Rgba})[1].all()[0], ElementsAre(128, 128, 128, 255));
}

TEST(MipChain, AClearPixelsColourCountsOnlyWhereAlphaIsNotCoverageOrAllIsClear) {
  const std::vector<Pixel> red_and_clear_green{{255, 0, 0, 200}, {0, 255, 0, 0}};

  EXPECT_THAT(mean_of(red_and_clear_green, ImageRole::ColorAndCoverage), ElementsAre(255, 0, 0, 100));
  EXPECT_THAT(mean_of(red_and_clear_green, ImageRole::ColorAndData), ElementsAre(188, 188, 0, 100));
  EXPECT_THAT(mean_of({{255, 0, 0, 0}, {0, 255, 0, 0}}, ImageRole::ColorAndCoverage), ElementsAre(188, 188, 0, 0));
}

// Between +X and +Z lies (0.707, 0, 0.707), which is 217.7 in bytes. The plain mean would be 191.
TEST(MipChain, NormalsKeepUnitLengthAndOpposedOnesLieFlat) {
  EXPECT_THAT(mean_of({{255, 128, 128, 255}, {128, 128, 255, 255}}, ImageRole::Normal),
              ElementsAre(218, 128, 218, 255));
  EXPECT_THAT(mean_of({{255, 128, 128, 255}, {0, 128, 128, 255}}, ImageRole::Normal), ElementsAre(128, 128, 255, 255));
}

// Five into two: each takes two whole pixels and half of the middle one, so (0 + 50 + 50) / 2.5 and (50 + 150 + 250)
// / 2.5.
TEST(MipChain, AnOddSideSharesItsMiddlePixel) {
  const std::vector<Pixel> ramp{{0}, {50}, {100}, {150}, {250}};
  for (const Extent extent : {Extent{5, 1}, Extent{1, 5}}) {
    const std::vector<Pixels> levels = mips_of(extent, ramp, {.role = ImageRole::Rgba});

    ASSERT_EQ(levels.size(), 3U);
    EXPECT_THAT(levels[1].all(), ElementsAre(Pixel{40}, Pixel{180}));
    EXPECT_THAT(levels[2].all(), ElementsAre(Pixel{110}));
  }
}

TEST(MipChain, TheMaximumSizeKeepsTheShape) {
  std::vector<Extent> extents;
  for (const Pixels& level : mips_of({100, 30}, {{7, 80, 200, 9}}, {.max_size = 12})) {
    extents.push_back(level.extent());
    EXPECT_THAT(level.all(), testing::Each(Pixel{7, 80, 200, 9}));
  }

  EXPECT_THAT(extents, ElementsAre(Extent{12, 4}, Extent{6, 2}, Extent{3, 1}, Extent{1, 1}));
}

// A quarter of the pixels pass at 200. The means of the pairs are 145, 120, 20 and 0, of which none would.
TEST(MipChain, TheShareThatPassesTheAlphaTestIsKept) {
  std::vector<Pixel> leaves;
  for (const std::uint8_t alpha : std::array<std::uint8_t, 8>{250, 40, 240, 0, 40, 0, 0, 0})
    leaves.push_back({0, 255, 0, alpha});
  const auto passing = [&](std::uint8_t least_alpha) {
    const auto levels = mips_of({8, 1}, leaves, {.role = ImageRole::ColorAndCoverage, .least_alpha = least_alpha});
    return std::ranges::count_if(levels[1].all(), [](Pixel pixel) { return pixel[3] >= 200; });
  };

  EXPECT_EQ(passing(0), 0);
  EXPECT_EQ(passing(200), 1);
}

}  // namespace
}  // namespace kiln::test
