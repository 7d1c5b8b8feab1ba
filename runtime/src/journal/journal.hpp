// The differences of baked entities, by identity. They outlast their sections, and apply wherever an entity turns up.
// Those of a loaded section are as of when it was loaded or last saved. A copy that does not remember has entries only
// for its detached entities, and during a hot reload.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>

#include "journal/difference.hpp"
#include "load/section.hpp"

namespace kiln::detail {

struct JournalEntry {
  std::string bytes;          // a Difference
  std::uint64_t section = 0;  // where the entity was: see content_of()
  Entity detached;            // its handle, once it has been detached in this run
};

inline std::uint64_t content_of(const format::SectionEntry& section) {
  return section.content()->low();
}

// Of one copy of a scene.
struct CopyJournal {
  std::string scene;
  Placement placement;                                           // as last loaded
  std::set<std::string, std::less<>> groups;                     // that are switched on
  std::unordered_map<std::uint64_t, JournalEntry> entries;       // by the hash of the id
  std::unordered_map<std::uint64_t, std::string> section_names;  // of those that the entries name
};

struct Journal {
  // With the mutex held.
  void put(Section& section, std::uint64_t id, std::string bytes, Entity detached = {});

  // For a copy that is being unloaded.
  void drop_if_unneeded(const SectionSetting& setting);

  Glossary glossary;
  std::mutex mutex;  // for `copies`. The game's thread may read without it while the stagers are paused
  std::map<CopyName, CopyJournal> copies;
};

}  // namespace kiln::detail
