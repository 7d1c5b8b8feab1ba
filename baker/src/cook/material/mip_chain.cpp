#include "cook/material/mip_chain.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "cook/material/srgb.hpp"

namespace kiln::baker {
namespace {

// Added to alpha as a weight, so that a wholly clear area keeps its colour, which the GPU blends into its neighbours'.
constexpr float kLeastWeight = 1.0F / (1 << 20);

std::uint8_t to_byte(float unit) {
  return static_cast<std::uint8_t>(std::clamp(unit * 255 + 0.5F, 0.0F, 255.0F));
}

Vec4 to_unit_range(Pixel pixel) {
  return Vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0F;
}

// A pixel in the form in which means are right.
Vec4 to_sample(Pixel pixel, ImageRole role) {
  const Vec4 unit = to_unit_range(pixel);
  if (role == ImageRole::Normal) return {Vec3(unit) * 2.0F - 1.0F, unit[3]};
  if (color_space_of(role) == ColorSpace::Linear) return unit;
  const Vec3 light(srgb_to_linear(pixel[0]), srgb_to_linear(pixel[1]), srgb_to_linear(pixel[2]));
  return role == ImageRole::ColorAndCoverage ? Vec4(light, 1) * (unit[3] + kLeastWeight) : Vec4(light, unit[3]);
}

// Normals that cancel out leave only their rounding errors, so the surface is taken as flat.
Vec3 mean_normal(Vec3 sum) {
  const float length = std::sqrt(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]);
  return length < 0.01F ? Vec3(0, 0, 1) : sum / length;
}

Pixel to_pixel(Vec4 sample, ImageRole role) {
  if (role == ImageRole::Normal) sample = {mean_normal(Vec3(sample)) * 0.5F + 0.5F, sample[3]};
  if (role == ImageRole::ColorAndCoverage) sample = {Vec3(sample) / sample[3], sample[3] - kLeastWeight};
  const auto encode = color_space_of(role) == ColorSpace::Srgb ? linear_to_srgb : to_byte;
  return {encode(sample[0]), encode(sample[1]), encode(sample[2]), to_byte(sample[3])};
}

// The old pixels that one new pixel covers along one axis, and the share of each.
struct Footprint {
  std::uint32_t first = 0;
  std::vector<float> shares;
};

// In units that make an old pixel `to` long and a new one `from`, every overlap is a whole number.
std::vector<Footprint> footprints(std::uint32_t from, std::uint32_t to) {
  std::vector<Footprint> all(to);
  for (std::uint32_t i = 0; i < to; ++i) {
    const std::uint32_t begin = i * from;
    const std::uint32_t end = begin + from;
    all[i].first = begin / to;
    for (std::uint32_t old = all[i].first; old * to < end; ++old) {
      const std::uint32_t overlap = std::min(end, (old + 1) * to) - std::max(begin, old * to);
      all[i].shares.push_back(static_cast<float>(overlap) / static_cast<float>(from));
    }
  }
  return all;
}

// A level before rounding. The next is made from this, so errors do not add up.
struct Samples {
  Extent extent;
  std::vector<Vec4> values;
};

template <class SampleAt>
Samples shrink(Extent from, Extent to, SampleAt sample_at) {
  const std::vector<Footprint> across = footprints(from.width, to.width);
  const std::vector<Footprint> down = footprints(from.height, to.height);
  Samples result{to, std::vector<Vec4>(to.area(), Vec4(0))};
  tbb::parallel_for(std::size_t{0}, down.size(), [&](std::size_t y) {
    std::size_t old_row = down[y].first;
    for (const float row_share : down[y].shares) {
      for (std::size_t x = 0; x < across.size(); ++x) {
        Vec4 sum(0);
        std::size_t old = old_row * from.width + across[x].first;
        for (const float share : across[x].shares) sum += sample_at(old++) * share;
        result.values[y * to.width + x] += sum * row_share;
      }
      ++old_row;
    }
  });
  return result;
}

Pixels to_pixels(const Samples& samples, ImageRole role) {
  Pixels pixels(samples.extent);
  tbb::parallel_for(std::size_t{0}, std::size_t{samples.extent.height}, [&](std::size_t y) {
    const Vec4* sample = &samples.values[y * samples.extent.width];
    for (Pixel& pixel : pixels.row(y)) pixel = to_pixel(*sample++, role);
  });
  return pixels;
}

// For each alpha, the share of the pixels that have at least that.
std::array<double, 256> coverage_by_alpha(const Pixels& pixels) {
  std::array<double, 256> shares{};
  for (const Pixel& pixel : pixels.all()) ++shares[pixel[3]];
  for (int alpha = 254; alpha >= 0; --alpha) shares[alpha] += shares[alpha + 1];
  for (double& share : shares) share /= static_cast<double>(pixels.extent().area());
  return shares;
}

// Means pull alpha to one side of the test, so that foliage thins or thickens with distance. This finds the threshold
// that would pass the right share of the level, and scales alpha to put it on the real one.
void keep_coverage(Pixels& level, int least_alpha, double wanted) {
  const std::array<double, 256> coverage = coverage_by_alpha(level);
  const auto badness = [&](int alpha) {
    return std::pair(std::abs(coverage[alpha] - wanted), std::abs(alpha - least_alpha));
  };
  int best = least_alpha;
  for (int alpha = 1; alpha < 256; ++alpha) {
    if (badness(alpha) < badness(best)) best = alpha;
  }
  for (Pixel& pixel : level.all()) pixel[3] = static_cast<std::uint8_t>(std::min(255, pixel[3] * least_alpha / best));
}

Extent halved(Extent extent) {
  return {std::max(1U, extent.width / 2), std::max(1U, extent.height / 2)};
}

}  // namespace

std::vector<Pixels> mip_chain(Pixels image, const TextureRecipe& recipe) {
  const Extent whole = image.extent();
  const Extent largest = fitted(whole, recipe.max_size);
  const Extent smallest = recipe.storage == TextureStorage::Source ? largest : Extent{1, 1};
  const double coverage = recipe.least_alpha == 0 ? 1 : coverage_by_alpha(image)[recipe.least_alpha];

  std::vector<Pixels> levels;
  if (whole != smallest) {
    Samples samples = shrink(whole, largest == whole ? halved(whole) : largest,
                             [&, old = image.all()](std::size_t i) { return to_sample(old[i], recipe.role); });
    while (true) {
      levels.push_back(to_pixels(samples, recipe.role));
      if (recipe.least_alpha != 0) keep_coverage(levels.back(), recipe.least_alpha, coverage);
      if (samples.extent == smallest) break;
      samples = shrink(samples.extent, halved(samples.extent), [&](std::size_t i) { return samples.values[i]; });
    }
  }
  if (largest == whole) levels.insert(levels.begin(), std::move(image));
  return levels;
}

Pixel unit_normal(Pixel pixel) {
  return to_pixel(to_sample(pixel, ImageRole::Normal), ImageRole::Normal);
}

}  // namespace kiln::baker
