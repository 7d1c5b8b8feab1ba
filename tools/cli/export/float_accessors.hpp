// Adds the accessors of skins and animations to a GLB. Equal ones are written once: clips repeat most of their times
// and constant tracks, and instances all of their bind matrices.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>

#include "export/glb_file.hpp"
#include "kiln/result.hpp"

namespace kiln::cli {

class FloatAccessors {
 public:
  // Times are scalars in ascending order, whose bounds glTF wants stated.
  enum class Kind : std::uint8_t { Times, Scalars, Vectors, Rotations, Matrices };

  explicit FloatAccessors(GlbFile& file) : file_(file) {}

  // `numbers` is one or more whole elements. Fails if any is infinite or NaN.
  Result<std::uint32_t> add(Kind kind, std::span<const float> numbers);

 private:
  GlbFile& file_;
  std::unordered_map<std::string, std::uint32_t> known_;  // by bytes and kind
};

}  // namespace kiln::cli
