#include "pack/compressor.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <vector>

namespace kiln::baker {
namespace {

// With valid parameters and room for the worst case, zstd fails only for want of memory.
std::size_t or_out_of_memory(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw std::bad_alloc();
  return result;
}

Bytes frame_of(ZSTD_CCtx& context, std::span<const std::byte> bytes) {
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const std::shared_ptr<void> frame(::operator new(room), [](void* memory) { ::operator delete(memory); });
  const std::size_t size = or_out_of_memory(ZSTD_compress2(&context, frame.get(), room, bytes.data(), bytes.size()));
  return {{static_cast<const std::byte*>(frame.get()), size}, frame};
}

}  // namespace

Compressor::Compressor(int level, std::span<const std::byte> dictionary) : level_(level), dictionary_(dictionary) {
  if (dictionary.empty()) return;
  index_ = {ZSTD_createCDict(dictionary.data(), dictionary.size(), level), &ZSTD_freeCDict};
  if (!index_) throw std::bad_alloc();
}

Bytes Compressor::compress(std::span<const std::byte> bytes) {
  // The index forgets the start of a large dictionary. A large file is worth a search of all of it.
  constexpr std::size_t kLarge = std::size_t{256} << 10;
  if (bytes.size() >= kLarge && dictionary_.size() >= kLarge) return compress_against(dictionary_, bytes);
  ZSTD_CCtx& context = fresh_context();
  or_out_of_memory(ZSTD_CCtx_refCDict(&context, index_.get()));
  return frame_of(context, bytes);
}

Bytes Compressor::compress_against(std::span<const std::byte> former, std::span<const std::byte> bytes) {
  // zstd finds other matches if the prefix happens to end where the input starts. The spare byte rules that out.
  std::vector<std::byte> prefix(former.size() + 1);
  std::ranges::copy(former, prefix.begin());

  const ZSTD_bounds windows = ZSTD_cParam_getBounds(ZSTD_c_windowLog);
  const auto window = static_cast<int>(std::bit_width(former.size() + bytes.size()));
  ZSTD_CCtx& context = fresh_context();
  ZSTD_CCtx_setParameter(&context, ZSTD_c_windowLog, std::clamp(window, windows.lowerBound, windows.upperBound));
  ZSTD_CCtx_setParameter(&context, ZSTD_c_enableLongDistanceMatching, 1);
  or_out_of_memory(ZSTD_CCtx_refPrefix(&context, prefix.data(), former.size()));
  return frame_of(context, bytes);
}

ZSTD_CCtx& Compressor::fresh_context() {
  std::shared_ptr<ZSTD_CCtx>& context = contexts_.local();
  if (!context) context = {ZSTD_createCCtx(), &ZSTD_freeCCtx};
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level_);
  return *context;
}

}  // namespace kiln::baker
