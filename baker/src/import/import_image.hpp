// Tells an image's format and size from its bytes, without decoding it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "import/raw_material.hpp"
#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

inline constexpr std::uint32_t kMaxImageSide = 32768;
inline constexpr std::size_t kMaxImageBytes = std::size_t{1} << 30;

// Takes PNG, JPEG, WebP and KTX2. The result has no path.
Result<RawImage> import_image(Bytes bytes);

}  // namespace kiln::baker
