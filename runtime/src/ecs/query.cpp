#include "kiln/query.hpp"

#include "base/unaligned.hpp"
#include "ecs/query_runner.hpp"
#include "format/columns.hpp"
#include "kiln/components.hpp"

namespace kiln {

Query::Query() = default;
Query::~Query() = default;

Query::Query(const Query& other) : terms_(other.terms_) {}

Query& Query::operator=(const Query& other) {
  if (this != &other) {
    terms_ = other.terms_;
    runner_.reset();
  }
  return *this;
}

Query& Query::include_disabled() {
  return add<Disabled>(detail::Access::Optional);
}

std::span<std::byte> detail::buffer_bytes(std::byte* column, std::uint32_t chunk_rows, std::size_t row,
                                          std::size_t element_size) {
  const auto range = load<format::BufferRange>(column + row * sizeof(format::BufferRange));
  return {column + format::heap_offset(chunk_rows) + range.first * element_size, range.count * element_size};
}

}  // namespace kiln
