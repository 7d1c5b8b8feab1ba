// The commands of `kiln`, apart from the parsing of their arguments. Each may throw Failure.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "baked_output.hpp"
#include "cache_choice.hpp"
#include "failure.hpp"
#include "kiln/baker/bake.hpp"
#include "kiln/baker/pack.hpp"
#include "rebake/depfile.hpp"
#include "run/fly_options.hpp"

namespace kiln::cli {

struct InitCommand {
  std::filesystem::path folder = ".";
  bool git = false;
};

struct BakeCommand {
  baker::BakeOptions options;  // but for the cache, which `cache` and the environment decide
  CacheChoice cache;
  std::filesystem::path trace;
  DepfilePaths depfile;
  bool explain = false;
  bool watch = false;
  bool json = false;
};

// A bake with no output.
struct CheckCommand {
  BakeCommand bake;
};

struct TraceCommand {
  baker::BakeOptions options;
  std::filesystem::path scene;
  std::string id;
  bool json = false;
};

struct GenerateCommand {
  baker::Selection selection;
  std::filesystem::path output;
  DepfilePaths depfile;
};

struct CacheCommand {
  enum class Action { Stats, Trim };

  Action action = Action::Stats;
  CacheChoice cache;
  bool json = false;
};

struct WorkCommand {
  baker::BakeOptions options;
  std::vector<std::string> tickets;
  CacheChoice cache;
};

struct RunCommand {
  SceneAddress address;
  std::optional<std::uint32_t> frames;
  float delta = 1.0F / 60;
  unsigned jobs = 0;
  std::filesystem::path trace;
  bool dump = false;
  bool trust = false;
  bool watch = false;
  FlyOptions fly;
};

struct DumpCommand {
  SceneAddress address;
};

struct VerifyCommand {
  BakedAddress baked;
};

struct PackCommand {
  BakedAddress baked;
  std::vector<std::string> base;  // a pack or a folder, then its patches
  baker::PackOptions options;
};

struct ExportCommand {
  SceneAddress address;
  std::filesystem::path output;
  std::optional<std::string> clip;
  std::optional<float> time;
};

struct ViewCommand {
  std::vector<std::string> options;  // for kiln-view, each as --name or --name=value
  std::string baked;
};

ExitStatus execute(const InitCommand& command);
ExitStatus execute(const BakeCommand& command);
ExitStatus execute(const CheckCommand& command);
ExitStatus execute(const TraceCommand& command);
ExitStatus execute(const GenerateCommand& command);
ExitStatus execute(const CacheCommand& command);
ExitStatus execute(const WorkCommand& command);
ExitStatus execute(const RunCommand& command);
ExitStatus execute(const DumpCommand& command);
ExitStatus execute(const VerifyCommand& command);
ExitStatus execute(const ExportCommand& command);
ExitStatus execute(const ViewCommand& command);
ExitStatus execute(const PackCommand& command);

}  // namespace kiln::cli
