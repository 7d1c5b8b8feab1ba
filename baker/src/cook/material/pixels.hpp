// A decoded image.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace kiln::baker {

using Pixel = std::array<std::uint8_t, 4>;  // red, green, blue, alpha

struct Extent {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  std::size_t area() const { return std::size_t{width} * height; }

  friend bool operator==(Extent, Extent) = default;
};

// Rows from the top, with no gaps.
class Pixels {
 public:
  // The memory is left untouched, so a header that promises more than its file has costs none.
  explicit Pixels(Extent extent) : extent_(extent), pixels_(std::make_unique_for_overwrite<Pixel[]>(extent.area())) {}

  Extent extent() const { return extent_; }
  std::span<Pixel> all() { return {pixels_.get(), extent_.area()}; }
  std::span<const Pixel> all() const { return {pixels_.get(), extent_.area()}; }
  std::span<Pixel> row(std::size_t y) { return all().subspan(y * extent_.width, extent_.width); }
  std::span<const Pixel> row(std::size_t y) const { return all().subspan(y * extent_.width, extent_.width); }
  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(pixels_.get()); }
  const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(pixels_.get()); }

 private:
  Extent extent_;
  std::unique_ptr<Pixel[]> pixels_;
};

}  // namespace kiln::baker
