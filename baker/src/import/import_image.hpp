// Tells an image's format and size from its bytes, without decoding it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "import/raw_material.hpp"
#include "kiln/bytes.hpp"
#include "kiln/result.hpp"
#include "source/limits.hpp"

namespace kiln::baker {

// Of a file, and of its pixels at four bytes each. With their mip levels they must fit a blob.
inline constexpr std::size_t kMaxImageBytes = std::size_t{1} << 30;

// As in "the PNG image".
std::string_view name_of(ImageFormat file_format);

// Takes PNG, JPEG, WebP and KTX2. The result has no path.
Result<RawImage> import_image(Bytes bytes, const Limits& limits);

}  // namespace kiln::baker
