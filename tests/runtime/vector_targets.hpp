#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <array>
#include <bit>
#include <cstdint>

namespace kiln::test {

// Runs `check` once with each instruction set that this CPU has as the best one.
template <class Check>
void for_each_vector_target(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
    hwy::SetSupportedTargetsForTest(0);
  }
}

// Unlike ==, this tells the two zeros apart.
template <class T>
auto bits_of(const T& value) {
  return std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value);
}

}  // namespace kiln::test
