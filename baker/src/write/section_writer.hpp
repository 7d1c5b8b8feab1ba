// Writes a section's file from its fragments.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/payload.hpp"
#include "place/fragment.hpp"

namespace kiln::baker {

struct BakedSection {
  SectionKey key;
  Payload bytes;
  std::uint64_t directory_checksum = 0;
  std::uint32_t entity_count = 0;
  std::vector<const ComponentSchema*> components;
  std::vector<Asset> assets;  // the lazy ones too
};

// There is at least one fragment, and their order does not matter. `scene` is for diagnostics.
std::optional<BakedSection> write_section(std::span<const Fragment* const> fragments, const std::string& scene,
                                          const Vocabulary& vocabulary, Diagnostics& diagnostics);

}  // namespace kiln::baker
