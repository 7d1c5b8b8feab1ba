// The binary container of glTF: a header, a chunk of JSON, and perhaps a chunk that holds the first buffer.
#pragma once

#include <optional>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

namespace kiln::baker {

struct GlbChunks {
  Bytes json;
  std::optional<Bytes> binary;
};

bool is_glb(const Bytes& file);

// The chunks are slices of `file`.
Result<GlbChunks> split_glb(const Bytes& file);

}  // namespace kiln::baker
