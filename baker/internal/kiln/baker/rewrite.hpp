// Changes to a project's own files: what `kiln fmt` and `kiln mv` call. See docs/fmt-and-mv.md.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kiln/baker/bake.hpp"

namespace kiln::baker {

struct FormatOptions {
  Selection selection;   // any files and folders, of any projects
  bool dry_run = false;  // nothing is written
  const CustomBakers* custom = nullptr;
};

struct FormatReport {
  bool ok = false;  // whether every file could be read and written; the others are done regardless
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> changed;  // as the selection spells them, like the files of the diagnostics
};

// Puts scenes, layers, prefabs, blobs and kiln.json in canonical form.
FormatReport format_files(const FormatOptions& options);

struct MoveOptions {
  std::string from;            // a file, a folder, or FILE#id
  std::string to;              // a path, a folder to move into, or an id
  std::filesystem::path root;  // if empty, the nearest folder above `from` with a kiln.json, or else the current one
  bool dry_run = false;        // nothing is written
  const CustomBakers* custom = nullptr;
};

// Paths count from the root.
struct MoveReport {
  bool ok = false;  // if not, the project is as it was
  std::vector<Diagnostic> diagnostics;
  std::string from;
  std::string to;
  std::vector<std::string> changed;  // the files whose content changed, by their new paths
};

// Moves a file or folder, or renames an entity; fixes every reference, and records the old name.
MoveReport move_and_fix_references(const MoveOptions& options);

}  // namespace kiln::baker
