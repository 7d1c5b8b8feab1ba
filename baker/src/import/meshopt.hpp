// Unpacks a buffer view that is compressed with EXT_meshopt_compression or KHR_meshopt_compression.
#pragma once

#include <cstddef>
#include <span>

#include "import/gltf_document.hpp"
#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

// Allocates `how.count * how.stride` bytes.
Result<Bytes> decode_meshopt(const GltfMeshopt& how, std::span<const std::byte> packed);

}  // namespace kiln::baker
