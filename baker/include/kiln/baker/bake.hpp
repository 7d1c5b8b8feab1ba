// The baker as a library: what `kiln bake` and `kiln generate` call.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kiln/baker/cache.hpp"
#include "kiln/baker/diagnostic.hpp"

namespace kiln::baker {

// Which project, and which of its files.
struct Selection {
  // One folder, or files. Empty means the current folder.
  std::vector<std::filesystem::path> inputs = {};

  // If empty: the folder, or for files the nearest folder above them with a kiln.json, or else their own.
  std::filesystem::path root = {};
};

// The total grows as steps find what else they need.
struct Progress {
  std::size_t done = 0;
  std::size_t total = 0;
};

// One of several bakes that fill a cache between them: see docs/farm.md.
struct Shard {
  unsigned index = 0;  // less than the count
  unsigned count = 1;
};

// A Dask cluster that cooks models and textures, through the shared cache. Its faults cost a warning, never the bake.
struct FarmOptions {
  std::string scheduler = {};                  // tcp://HOST:PORT or tls://HOST:PORT; if empty, there is no farm
  std::filesystem::path python = {};           // one that has Dask; if empty, python3 or else /usr/bin/python3
  std::filesystem::path program = {};          // a kiln command for workers to try before the one on their PATH
  std::chrono::milliseconds patience{10'000};  // for the scheduler to answer, and for a worker to be there
};

class CustomBakers;

struct BakeOptions {
  Selection selection = {};
  std::filesystem::path output = {};  // if empty, everything is checked and nothing is written
  std::string target = {};            // if empty, nothing is left out
  unsigned jobs = 0;                  // threads; zero means one for each core
  bool strict = false;                // warnings are errors
  const CustomBakers* custom = nullptr;
  std::function<void(Progress)> progress = {};  // called from any thread, one call at a time
  CacheOptions cache = {};
  std::uint64_t memory_budget = 0;  // for textures, in bytes; zero means half of what the process may use
  bool list_steps = false;          // fills BakeReport::steps
  std::optional<Shard> shard = {};  // it needs a cache, and ignores `output` and `farm`
  FarmOptions farm = {};

  // Once it is true, the bake starts no more work, leaves no temporary file, and returns. It may be set by any thread
  // or a signal handler. A step under way is not interrupted.
  const std::atomic<bool>* cancel = nullptr;
};

// One step of a bake.
struct StepReport {
  std::string kind;     // "cook model"
  std::string subject;  // "kits/wall.glb"
  bool ran = false;     // or else it was found in a cache
  std::string reason;   // why it ran: "kits/wall.bin changed"
  double start = 0;     // in seconds since the bake began
  double seconds = 0;   // with those of the steps that it waited for
  unsigned thread = 0;  // on one thread, steps nest or follow each other
  std::string worker;   // its name, if the step ran on a farm
};

// All of the project that a bake has looked at, even one that failed. Paths count from the root, and are sorted.
struct BakeInputs {
  std::filesystem::path root;        // absolute; empty if no project was found
  std::vector<std::string> files;    // that were read, or only found to exist
  std::vector<std::string> missing;  // files and folders that were looked for in vain
  std::vector<std::string> folders;  // that were listed; "" is the root
};

struct BakeReport {
  bool ok = false;  // if not, the output is as it was
  bool cancelled = false;
  std::vector<Diagnostic> diagnostics;  // sorted by place
  std::size_t steps_run = 0;
  std::size_t steps_cached = 0;
  std::size_t steps_on_farm = 0;  // among those run
  std::vector<StepReport> steps;  // by start; empty if nothing at all has changed since the last bake
  BakeInputs inputs;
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
  BakeInputs inputs;
};

// Writes a C++ header below `output` for each schema (those among the inputs, or else all of the project's), and JSON
// Schemas for editors. A file that is already right is not touched, so nothing is compiled again.
GenerateReport generate(const Selection& selection, const std::filesystem::path& output);

}  // namespace kiln::baker
