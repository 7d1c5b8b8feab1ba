// Makes zstd frames. Their bytes depend only on the input, the level and zstd's version. Throws std::bad_alloc.
#pragma once

#include <tbb/enumerable_thread_specific.h>
#include <zstd.h>

#include <cstddef>
#include <memory>
#include <span>

#include "kiln/bytes.hpp"

namespace kiln::baker {

// Safe to use from several threads.
class Compressor {
 public:
  // The prefix of the frames that compress() makes. It is indexed once, here, and must outlive this.
  explicit Compressor(int level, std::span<const std::byte> dictionary = {});

  Bytes compress(std::span<const std::byte> bytes);
  Bytes compress_against(std::span<const std::byte> former, std::span<const std::byte> bytes);

 private:
  ZSTD_CCtx& fresh_context();

  int level_;
  std::span<const std::byte> dictionary_;
  std::shared_ptr<ZSTD_CDict> index_;  // null if the dictionary is empty
  tbb::enumerable_thread_specific<std::shared_ptr<ZSTD_CCtx>> contexts_;
};

}  // namespace kiln::baker
