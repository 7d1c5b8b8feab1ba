// Decodes the vertices that a raw primitive uses. The work follows their number, as many may share one large accessor.
#pragma once

#include <cstdint>

#include "cook/mesh/geometry.hpp"

namespace kiln::baker {

// The bytes that the primitive takes before it is welded, roughly, and without reading it.
std::uint64_t unwelded_size(const RawPrimitive& raw);

// Strips, fans and loops become lists, and colours get an alpha. Offsets that are all zero are left out. Scaled
// positions may overflow to infinity.
Geometry read_geometry(const RawPrimitive& raw, float scale);

}  // namespace kiln::baker
