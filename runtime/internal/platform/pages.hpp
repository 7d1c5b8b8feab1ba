// Memory straight from the system. Only the pages that are touched become resident.
#pragma once

#include <cstddef>
#include <span>

namespace kiln::detail {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

// Null if the system refuses.
std::byte* map_pages(std::size_t size);

// The first touch of small pages costs several times the copy that fills them. `size` is a multiple of kHugePage.
// Where the system has no huge pages to give, these are small ones.
std::byte* map_huge_pages(std::size_t size);

void unmap_pages(void* start, std::size_t size);

// For a mapping whose parts come and go one by one.
void keep_on_small_pages(std::span<const std::byte> pages);

// Takes them out of the resident set. Those that no file backs lose their contents.
void drop_pages(std::span<const std::byte> pages);

}  // namespace kiln::detail
