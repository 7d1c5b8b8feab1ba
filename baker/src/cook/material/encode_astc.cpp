#include <astcenc.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "base/bulk_memory.hpp"
#include "base/threads.hpp"
#include "cook/material/encode_blocks.hpp"

namespace kiln::baker {
namespace {

using AstcContext = std::unique_ptr<astcenc_context, decltype(&astcenc_context_free)>;

// Each thread costs working memory, which a small image does not repay.
constexpr std::size_t kPixelsPerAstcThread = 64 * 64;

Error astc_fault(astcenc_error status) {
  return {ErrorCode::Limit, std::string("the ASTC encoder failed: ") + astcenc_get_error_string(status)};
}

// The library does not check that it has got the memory for its tables, so under a cap this first sees that there is
// room to spare.
astcenc_error allocate_astc_context(const astcenc_config& config, unsigned threads, astcenc_context*& context) {
  constexpr std::size_t kRoom = std::size_t{48} << 20;
  static std::mutex turn;
  std::unique_lock lock(turn, std::defer_lock);
  if (memory_cap() != UINT64_MAX) {
    lock.lock();
    free_bulk(allocate_bulk(kRoom), kRoom);
  }
  return astcenc_context_alloc(&config, threads, &context);
}

Result<AstcContext> astc_context_for(const Image::Draft& image, unsigned threads) {
  const unsigned side = block_shape(image.format).side;
  const unsigned flags = ASTCENC_FLG_SELF_DECOMPRESS_ONLY | (image.rebuild_z ? ASTCENC_FLG_MAP_NORMAL : 0);
  astcenc_config config{};
  astcenc_error status =
      astcenc_config_init(image.color_space == ColorSpace::Srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR, side, side, 1,
                          ASTCENC_PRE_MEDIUM, flags, &config);
  if (status != ASTCENC_SUCCESS) return astc_fault(status);
  // The library works this out with the C library's logarithm, whose last bit may depend on the CPU.
  config.tune_db_limit = std::round(config.tune_db_limit * 4) / 4;
  // astcenc 4.2 keeps this in a static, from whichever context encodes first, and its presets differ by block size.
  config.tune_refinement_mse_overshoot = 3;
  astcenc_context* context = nullptr;
  status = allocate_astc_context(config, threads, context);
  if (status != ASTCENC_SUCCESS) return astc_fault(status);
  return AstcContext(context, astcenc_context_free);
}

// The calls share out the blocks among themselves, and none waits for one that has not begun.
astcenc_error encode_astc_level(astcenc_context* context, unsigned threads, Pixels& pixels,
                                std::span<std::uint8_t> out) {
  constexpr astcenc_swizzle kUnchanged{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
  void* slice = pixels.bytes();
  astcenc_image input{pixels.extent().width, pixels.extent().height, 1, ASTCENC_TYPE_U8, &slice};
  std::atomic<astcenc_error> fault = ASTCENC_SUCCESS;
  tbb::parallel_for(0U, threads, [&](unsigned thread) {
    const astcenc_error status = astcenc_compress_image(context, &input, &kUnchanged, out.data(), out.size(), thread);
    if (status != ASTCENC_SUCCESS) fault = status;
  });
  return fault == ASTCENC_SUCCESS ? astcenc_compress_reset(context) : fault.load();
}

}  // namespace

Result<> encode_astc(std::span<Pixels> levels, Image::Draft& image) {
  const auto threads = static_cast<unsigned>(std::clamp<std::size_t>(levels[0].extent().area() / kPixelsPerAstcThread,
                                                                     1, tbb::this_task_arena::max_concurrency()));
  const Result<AstcContext> context = astc_context_for(image, threads);
  if (!context) return context.error();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const std::span<std::uint8_t> out = std::span(image.bytes).subspan(image.levels[i].offset, image.levels[i].size);
    const astcenc_error status = encode_astc_level(context->get(), threads, levels[i], out);
    if (status != ASTCENC_SUCCESS) return astc_fault(status);
  }
  return {};
}

}  // namespace kiln::baker
