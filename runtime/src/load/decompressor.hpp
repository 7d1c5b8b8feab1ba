// Turns zstd frames into bytes on 64-byte boundaries, for one thread.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "kiln/bytes.hpp"
#include "kiln/result.hpp"

struct ZSTD_DCtx_s;

namespace kiln::detail {

// Bytes that nobody else has seen yet.
struct FreshBytes {
  std::shared_ptr<std::byte> memory;
  std::span<std::byte> span;

  Bytes share() const { return {span, memory}; }
};

// Empty if the system refuses.
FreshBytes huge_buffer(std::size_t size);

class Decompressor {
 public:
  Decompressor() = default;

  // Fills `room` from its start. What does not fit gets memory of its own.
  explicit Decompressor(FreshBytes room) : room_(std::move(room)) {}

  // The error has only a code: Limit if there is no memory, and otherwise Damaged.
  Result<FreshBytes> decompress(std::span<const std::byte> frame, std::size_t size, std::span<const std::byte> prefix);

 private:
  struct FreeContext {
    void operator()(ZSTD_DCtx_s* context) const;
  };

  FreshBytes take(std::size_t size);

  FreshBytes room_;
  std::unique_ptr<ZSTD_DCtx_s, FreeContext> context_;
};

}  // namespace kiln::detail
