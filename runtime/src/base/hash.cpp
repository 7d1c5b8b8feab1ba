#include "kiln/hash.hpp"

#include <xxhash.h>
#if !defined(XXH_INLINE_ALL) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>  // redirects XXH3 to the widest vectors that the CPU has
#endif

namespace kiln {

std::string ContentHash::hex() const {
  std::string text(32, '0');
  for (std::size_t digit = 0; digit < text.size(); ++digit) {
    const std::uint64_t half = digit < 16 ? high : low;
    text[digit] = "0123456789abcdef"[(half >> (60 - 4 * (digit % 16))) & 15];
  }
  return text;
}

ContentHash hash_content(std::span<const std::byte> bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

std::uint64_t hash_name(std::string_view text) {
  return text.empty() ? 0 : XXH3_64bits(text.data(), text.size());
}

std::uint64_t checksum(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace kiln
