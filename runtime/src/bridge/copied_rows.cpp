#include "bridge/copied_rows.hpp"

#include <array>
#include <cstring>

#include "ecs/cells.hpp"

namespace kiln::detail {

void CopiedRows::assign(Chunk& chunk, const RowMask& rows, std::uint32_t component) {
  clear();
  if (!chunk.open_values(component)) return;
  const ComponentLayout& layout = chunk.slot(component).type->layout();
  if (layout.storage != Storage::PerEntity || layout.soa || size_ == 0) {
    alignas(kMaxComponentAlignment) std::array<std::byte, kMaxComponentSize> scratch;
    rows.each_row([&](std::uint32_t row) {
      add(chunk.entity(row), bytes_of({&chunk, row, component}, scratch.data()));
    });
    return;
  }
  const std::byte* column = chunk.read(component);
  rows.each_run([&](std::uint32_t begin, std::uint32_t end) {
    const std::size_t first = entities_.size();
    entities_.resize(first + end - begin);
    for (std::uint32_t row = begin; row < end; ++row) entities_[first + row - begin] = chunk.entity(row);
    bytes_.insert(bytes_.end(), column + begin * size_, column + end * size_);
  });
}

bool CopiedRows::has_same_rows(const CopiedRows& other) const {
  return are_same_bytes(bytes_, other.bytes_) && ends_ == other.ends_ &&
         are_same_bytes(std::as_bytes(std::span(entities_)), std::as_bytes(std::span(other.entities_)));
}

bool are_same_bytes(std::span<const std::byte> one, std::span<const std::byte> other) {
  return one.size() == other.size() && (one.empty() || std::memcmp(one.data(), other.data(), one.size()) == 0);
}

}  // namespace kiln::detail
