// Memory on huge pages, because the first touch of small ones costs several times the copy that fills them.
#pragma once

#include <cstddef>

namespace kiln::detail {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

// Null if the system refuses. `size` is a multiple of kHugePage. Only the pages that are touched become resident.
std::byte* map_huge_pages(std::size_t size);
void unmap_huge_pages(void* start, std::size_t size);

}  // namespace kiln::detail
