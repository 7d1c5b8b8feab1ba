#include "kiln/bytes.hpp"

#include <algorithm>
#include <cstdlib>

#include "platform/aligned_buffer.hpp"

namespace kiln {

Bytes Bytes::aligned_copy(std::span<const std::byte> bytes) {
  const auto buffer = detail::aligned_buffer(bytes.size());
  if (!buffer) std::abort();  // as operator new does without exceptions
  std::copy(bytes.begin(), bytes.end(), buffer.get());
  return {{buffer.get(), bytes.size()}, buffer};
}

}  // namespace kiln
