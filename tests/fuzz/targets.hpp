// The fuzz targets: one for each reader of files. tools/fuzz runs them under libFuzzer, and fuzz_test.cpp in every
// build.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::fuzz {

struct Target {
  std::string_view name;

  // Whether the input got all the way, with no error. A fault is a crash, a sanitizer's report or an exception.
  bool (*run)(std::string_view input);

  // Inputs that get all the way.
  std::vector<std::string> (*seeds)();
};

extern const Target kBlob, kCacheEntry, kCatalog, kGltf, kMerge, kPack, kPatch, kSave, kScene, kSection;

std::span<const Target* const> all_targets();

// An input's first byte chooses what the rest stands for. Zero if there is none.
std::uint8_t take_choice(std::string_view& input);

std::string with_choice(std::size_t choice, std::string_view rest);

}  // namespace kiln::fuzz
