// Filling fresh memory takes about a quarter of the time in huge pages, but Linux often gives them only on request.
#pragma once

#include <cstddef>

namespace kiln::baker {

// Call it before the memory is first written. It does nothing for a small block.
void prefer_huge_pages(void* block, std::size_t size);

}  // namespace kiln::baker
