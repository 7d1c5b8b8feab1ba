// What differs between two versions of a file, by meaning. It needs neither schemas nor the project.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/baker/diagnostic.hpp"

namespace kiln::baker {

struct FileVersion {
  std::string name = {};        // for messages only
  std::string_view bytes = {};  // empty if the file does not exist in this version
};

struct Change {
  enum class Kind { Added, Removed, Changed, Moved, Reparented, Renamed };
  enum class Subject { File, Entity, Node, Mesh, Material, Image, Clip, Skin, Camera, Light, Scene, Section, Blob };

  Kind kind = Kind::Changed;
  Subject subject = Subject::File;
  std::string id;         // of the subject, after any rename: "gate", "gate/Door", or "." for a prefab's root
  std::string component;  // empty for the subject as a whole, and for its own keys
  std::string field;      // "hp", "parent", "stats.speed", "[2].position"; empty for the whole
  std::string before;     // JSON, or empty where there was nothing
  std::string after;
};

// Where the versions of a model are on disk. Without a path, the buffers and images that it names are not read.
struct DiffOptions {
  std::filesystem::path before_path = {};
  std::filesystem::path after_path = {};
};

struct DiffReport {
  bool ok = false;  // whether both could be read
  std::vector<Change> changes;
  std::vector<Diagnostic> diagnostics;
  bool complete = true;  // if not, warnings say what could not be compared
};

// For scenes, layers, prefabs, blobs, kiln.json and models, which it tells by their bytes. The file's own changes come
// first, and then the others by subject and id.
DiffReport diff(const FileVersion& before, const FileVersion& after, const DiffOptions& options = {});

}  // namespace kiln::baker
