#include "base/copy_bytes.hpp"

#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace kiln::detail {

void stream_bytes(std::byte* to, const std::byte* value, std::size_t size, std::size_t count) {
#ifdef __SSE2__
  // The first copies are the source of the rest, which repeat after a whole number of vectors.
  constexpr std::size_t kVector = sizeof(__m128i);
  constexpr std::size_t kStoreLine = 64;
  const std::size_t period = size * kVector;
  const std::size_t total = size * count;
  const std::size_t head = period + kVector + -reinterpret_cast<std::uintptr_t>(to + period + kVector) % kStoreLine;
  if (total >= 4 * head) {
    repeat_bytes(to, value, size, head / size + 1);
    std::size_t done = head;
    std::size_t source = head % period;
    for (const std::size_t end = total - (total - head) % kStoreLine; done < end; done += kVector) {
      _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(to + source)));
      source = source + kVector < period ? source + kVector : source + kVector - period;
    }
    _mm_sfence();
    std::memcpy(to + done, to + done % size, total - done);
    return;
  }
#endif
  repeat_bytes(to, value, size, count);
}

}  // namespace kiln::detail
