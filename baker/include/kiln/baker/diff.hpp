// What differs between two versions of a file, by meaning. It needs neither schemas nor the project.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kiln/baker/diagnostic.hpp"

namespace kiln::baker {

struct FileVersion {
  std::string name;        // for messages only
  std::string_view bytes;  // empty if the file does not exist in this version
};

struct Change {
  enum class Kind { Added, Removed, Changed, Moved, Reparented, Renamed };
  enum class Subject { File, Entity };

  Kind kind = Kind::Changed;
  Subject subject = Subject::File;
  std::string id;         // of the subject, after any rename: "gate", "gate/Door", or "." for a prefab's root
  std::string component;  // empty for the subject as a whole, and for its own keys
  std::string field;      // "hp", "parent", "stats.speed", "[2].position"; empty for the whole
  std::string before;     // JSON, or empty where there was nothing
  std::string after;
};

struct DiffReport {
  bool ok = false;  // whether both could be read
  std::vector<Change> changes;
  std::vector<Diagnostic> diagnostics;
};

// For scenes, layers, prefabs, blobs and kiln.json. The file's own keys come first, and then its entities by id.
DiffReport diff(const FileVersion& before, const FileVersion& after);

}  // namespace kiln::baker
