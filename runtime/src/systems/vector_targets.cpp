// The part of Highway that is not in its headers: which instruction sets this CPU has, and which one the kernels use.
// Highway's library has it too, but spends 5 ms calibrating a timer in every process that loads it.
#include <hwy/targets.h>

#include <atomic>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#if HWY_ARCH_X86
#include <cpuid.h>
#endif

namespace hwy {
namespace {

constinit ChosenTarget chosen_target;
constinit std::atomic<std::int64_t> pretended_targets = 0;

#if HWY_ARCH_X86
// Clang's __builtin_cpu_supports does not know this one.
bool has_f16c() {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  return __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_F16C) != 0;
}

// Each needs all that HWY_TARGET_STR lets the compiler use for it.
std::int64_t optional_targets() {
  __builtin_cpu_init();
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.1") && __builtin_cpu_supports("sse4.2") &&
                    __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma") && has_f16c();
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return (ssse3 ? HWY_SSSE3 : 0) | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx3 ? HWY_AVX3 : 0);
}
#else
// NEON is in the baseline of aarch64.
std::int64_t optional_targets() {
  return 0;
}
#endif

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): Highway's headers declare these.
ChosenTarget& GetChosenTarget() {
  return chosen_target;
}

std::int64_t SupportedTargets() {
  const std::int64_t pretended = pretended_targets;
  return pretended != 0 ? pretended : HWY_ENABLED_BASELINE | optional_targets();
}

void SetSupportedTargetsForTest(std::int64_t targets) {
  pretended_targets = targets;
  chosen_target.DeInit();
}

void Abort(const char* file, int line, const char* format, ...) {
  std::fprintf(stderr, "%s:%d: ", file, line);
  std::va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::abort();
}
// NOLINTEND(readability-identifier-naming)

}  // namespace hwy
