// Joins skins and animations to their data, and checks that they fit the nodes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "import/gltf_data.hpp"
#include "import/raw_model.hpp"

namespace kiln::baker {

// Of one clip's values. Offsets in a blob have 31 bits.
inline constexpr std::uint64_t kMaxClipBytes = std::uint64_t{1} << 30;

// `positions` says where each of the file's nodes is in RawModel::nodes.
std::vector<RawSkin> import_skins(const GltfDocument& document, std::span<const std::uint32_t> positions,
                                  GltfData& data, GltfReport& report);

// `nodes` have their morph weights.
std::vector<RawClip> import_clips(const GltfDocument& document, std::span<const std::uint32_t> positions,
                                  std::span<const RawNode> nodes, GltfData& data, GltfReport& report);

}  // namespace kiln::baker
