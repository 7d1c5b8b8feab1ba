// Memory for large arrays, on huge pages. A bake fills hundreds of megabytes in blocks that are each too small to ask
// for those, and faulting them in on small pages costs more than the work that fills them. Safe to use from several
// threads.
#pragma once

#include <cstddef>
#include <memory>

namespace kiln::baker {

// Aligned as malloc() aligns, and not cleared. Throws std::bad_alloc.
void* allocate_bulk(std::size_t size);

// `size` is the one that was asked for.
void free_bulk(void* block, std::size_t size) noexcept;

std::shared_ptr<std::byte> shared_bulk(std::size_t size);
std::shared_ptr<std::byte> shared_bulk_of_zeros(std::size_t size);

}  // namespace kiln::baker
