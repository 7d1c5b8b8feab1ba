// The files that people write: scenes, layers, prefabs, blobs and kiln.json.
#pragma once

#include <cstdint>

namespace kiln::format {

// Their "kiln" key.
inline constexpr std::uint32_t kJsonVersion = 1;

}  // namespace kiln::format
