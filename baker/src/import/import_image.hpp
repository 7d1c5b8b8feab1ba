// Tells an image's format and size from its bytes, without decoding it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "import/raw_material.hpp"
#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

inline constexpr std::uint32_t kMaxImageSide = 32768;
inline constexpr std::size_t kMaxImageBytes = std::size_t{1} << 30;

// At four bytes a pixel, an image may decode to an allowance plus a multiple of its file's size, and to no more than
// kMaxImageBytes. So anything up to 8192 by 8192 is taken, and a small file cannot ask for more.
inline constexpr std::uint64_t kImageAllowance = std::uint64_t{256} << 20;
inline constexpr std::uint64_t kImageExpansion = 256;

// As in "the PNG image".
std::string_view name_of(ImageFormat file_format);

// Takes PNG, JPEG, WebP and KTX2. The result has no path.
Result<RawImage> import_image(Bytes bytes);

}  // namespace kiln::baker
