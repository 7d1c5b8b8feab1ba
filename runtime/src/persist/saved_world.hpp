// What a save holds, and that as bytes: see docs/formats.md.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "journal/journal.hpp"
#include "kiln/bytes.hpp"

namespace kiln::detail {

// Differences are encoded by `glossary`. A free reference has a position in `owners` as its key, and an id in that.
struct SavedWorld {
  struct Copy {
    InstanceKey key = 0;
    CopyJournal journal;
  };

  // A spawned copy of a prefab, or one created entity.
  struct Owner {
    std::uint32_t prefab = 0;  // one more than a position in `prefabs`, or zero
    InstanceKey key = 0;
  };

  struct FreeEntity {
    std::uint32_t owner = 0;
    std::string difference;
  };

  Bytes encode() const;
  Result<> decode(std::span<const std::byte> bytes);

  DVec3 origin{0};
  Glossary glossary;
  std::vector<Copy> copies;
  std::vector<std::string> prefabs;
  std::vector<Owner> owners;
  std::vector<FreeEntity> free_entities;  // those that differ, parents first
};

Error damaged_save(std::string_view cause);

}  // namespace kiln::detail
