// Between image files and pixels. As glTF asks, colour profiles, gamma and orientation in a file are ignored.
#pragma once

#include <cstdint>
#include <vector>

#include "cook/material/pixels.hpp"
#include "import/raw_material.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

// In all of these an error's message is the cause alone.

// Finds what can be found without decoding: that the file is cut short, or that a PNG's checksums fail.
Result<> check_image_file(const RawImage& image);

// Each allocates for the size that the importer found and allowed, and fails if its library finds another.
Result<Pixels> decode_png(const RawImage& image);
Result<Pixels> decode_jpeg(const RawImage& image);
Result<Pixels> decode_webp(const RawImage& image);

Result<std::vector<std::uint8_t>> encode_png(const Pixels& pixels);

}  // namespace kiln::baker
