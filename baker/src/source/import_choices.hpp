// The words and bounds that import rules take: for their reader, and for the JSON Schema of kiln.json.
#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::baker {

inline constexpr std::uint32_t kMostLods = 8;
inline constexpr std::uint32_t kLargestMaxTextureSize = 32768;

// In the order of TextureStorage, and of TextureUse.
inline constexpr std::string_view kTextureStorageNames[] = {"none", "source", "rgba8", "bc", "astc"};
inline constexpr std::string_view kTextureUseNames[] = {"color", "data", "normal"};

}  // namespace kiln::baker
