// What a pack's files have in common, so that each can be decompressed alone and yet not repeat the others.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace kiln::baker {

inline constexpr std::size_t kDictionarySize = std::size_t{2} << 20;

// Pieces of the samples, up to that size: those with the most that other samples have too. Empty if they share none.
std::vector<std::byte> choose_dictionary(std::span<const std::vector<std::byte>> samples);

}  // namespace kiln::baker
