// The baker as a library: what `kiln bake` and `kiln generate` call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "kiln/baker/diagnostic.hpp"

namespace kiln::baker {

// Which project, and which of its files.
struct Selection {
  // One folder, or files. Empty means the current folder.
  std::vector<std::filesystem::path> inputs;

  // If empty: the folder, or for files the nearest folder above them with a kiln.json, or else their own.
  std::filesystem::path root;
};

// The total grows as steps find what else they need.
struct Progress {
  std::size_t done = 0;
  std::size_t total = 0;
};

class CustomBakers;

struct BakeOptions {
  Selection selection;
  std::filesystem::path output;  // if empty, everything is checked and nothing is written
  std::string target;            // if empty, nothing is left out
  unsigned jobs = 0;             // threads; zero means one for each core
  bool strict = false;           // warnings are errors
  const CustomBakers* custom = nullptr;
  std::function<void(Progress)> progress;  // called from any thread, one call at a time
};

struct BakeReport {
  bool ok = false;                      // if not, the output is as it was
  std::vector<Diagnostic> diagnostics;  // sorted by place
  std::size_t steps_run = 0;
  std::size_t scenes = 0;
  std::size_t sections = 0;
  std::size_t entities = 0;
  std::size_t blobs = 0;    // distinct files
  std::uint64_t bytes = 0;  // of the whole output
  std::size_t files_written = 0;
};

BakeReport bake(const BakeOptions& options);

struct GenerateReport {
  bool ok = false;
  std::vector<Diagnostic> diagnostics;
  std::vector<std::filesystem::path> files;
};

// Writes a C++ header below `output` for each schema (those among the inputs, or else all of the project's), and JSON
// Schemas for editors. A file that is already right is not touched, so nothing is compiled again.
GenerateReport generate(const Selection& selection, const std::filesystem::path& output);

}  // namespace kiln::baker
