#include "load/decompressor.hpp"

#include <zstd.h>

#include <algorithm>

#include "format/columns.hpp"
#include "platform/aligned_buffer.hpp"
#include "platform/pages.hpp"

namespace kiln::detail {
namespace {

// Null if there is not that much. As sections come and go, the heap would keep half as much
// again in holes between large ones.
std::shared_ptr<std::byte> section_buffer(std::size_t size) {
  constexpr std::size_t kSmallestOwnMapping = std::size_t{64} << 10;
  if (size >= kSmallestOwnMapping) {
    if (std::byte* pages = map_pages(size)) return {pages, [size](std::byte* start) { unmap_pages(start, size); }};
  }
  return aligned_buffer(size);
}

}  // namespace

FreshBytes huge_buffer(std::size_t size) {
  const std::size_t mapped = size + -size % kHugePage;
  std::byte* start = map_huge_pages(mapped);
  if (start == nullptr) return {};
  return {{start, [mapped](std::byte* memory) { unmap_pages(memory, mapped); }}, {start, size}};
}

void Decompressor::FreeContext::operator()(ZSTD_DCtx* context) const {
  ZSTD_freeDCtx(context);
}

FreshBytes Decompressor::take(std::size_t size) {
  if (!room_.memory || size > room_.span.size()) {
    const std::shared_ptr<std::byte> memory = section_buffer(size);
    return {memory, {memory.get(), memory ? size : 0}};
  }
  FreshBytes taken{room_.memory, room_.span.first(size)};
  room_.span = room_.span.subspan(std::min<std::size_t>(format::aligned(size), room_.span.size()));
  return taken;
}

Result<FreshBytes> Decompressor::decompress(std::span<const std::byte> frame, std::size_t size,
                                            std::span<const std::byte> prefix) {
  if (ZSTD_getFrameContentSize(frame.data(), frame.size()) != size) return Error{ErrorCode::Damaged};
  FreshBytes buffer = take(size);
  if (!context_) context_.reset(ZSTD_createDCtx());
  if (!buffer.memory || !context_ ||
      ZSTD_isError(ZSTD_DCtx_refPrefix(context_.get(), prefix.data(), prefix.size())) != 0)
    return Error{ErrorCode::Limit};
  if (ZSTD_decompressDCtx(context_.get(), buffer.span.data(), size, frame.data(), frame.size()) == size) return buffer;
  context_.reset();
  return Error{ErrorCode::Damaged};
}

}  // namespace kiln::detail
