// How a save starts. docs/formats.md describes its body.
#pragma once

#include <cstdint>

#include "format/files.hpp"

namespace kiln::format {

inline constexpr Magic kSaveMagic = {'K', 'I', 'L', 'N', 'S', 'A', 'V', '\n'};
inline constexpr std::uint64_t kSaveVersion = 1;

struct SaveHeader {
  Magic magic = kSaveMagic;
  std::uint64_t version = kSaveVersion;
  std::uint64_t body_size = 0;
  std::uint64_t checksum = 0;  // of the body
};
static_assert(sizeof(SaveHeader) == 32);

}  // namespace kiln::format
