// Tells Make or Ninja when to run a command again, for --depfile and --stamp.
#pragma once

#include <filesystem>
#include <vector>

#include "kiln/baker/bake.hpp"
#include "rebake/dependencies.hpp"
#include "rebake/own_files.hpp"
#include "rebake/snapshot.hpp"

namespace kiln::cli {

struct DepfilePaths {
  std::filesystem::path depfile;
  std::filesystem::path stamp;  // may be empty
};

// Make it just before the command starts its work.
class Depfile {
 public:
  Depfile(DepfilePaths paths, const baker::Selection& selection, OwnFiles own);

  // Before anything more is written, which could pass for a change made during the work.
  void after_work(const baker::BakeInputs& inputs);

  // Only after success: a command that failed must stay out of date. The rule is for the stamp, or else for `outputs`.
  // `output_folders` join the prerequisites of a stamp, so that deleting them is noticed. Throws Failure.
  void write(const std::vector<std::filesystem::path>& outputs,
             const std::vector<std::filesystem::path>& output_folders = {}) const;

 private:
  DepfilePaths paths_;
  baker::Selection selection_;
  OwnFiles own_;
  FileTime start_{};
  Dependencies dependencies_;
  bool is_stale_ = false;
};

}  // namespace kiln::cli
