#include "fuzz/targets.hpp"

namespace kiln::fuzz {

std::span<const Target* const> all_targets() {
  static constexpr const Target* kAll[] = {&kCatalog, &kSection,    &kBlob,  &kPack,  &kPatch,
                                           &kSave,    &kCacheEntry, &kScene, &kMerge, &kGltf};
  return kAll;
}

std::uint8_t take_choice(std::string_view& input) {
  if (input.empty()) return 0;
  const char choice = input.front();
  input.remove_prefix(1);
  return static_cast<std::uint8_t>(choice);
}

std::string with_choice(std::size_t choice, std::string_view rest) {
  return std::string(1, static_cast<char>(choice)).append(rest);
}

}  // namespace kiln::fuzz
