// New contents beside the file that they will replace: write(), flush(), then commit().
#pragma once

#include <filesystem>
#include <string_view>

#include "kiln/function_ref.hpp"
#include "write/durable_file.hpp"

namespace kiln::baker::vcs::rewrite {

// Its folder is open only during a step, since a move can touch more folders than a process may keep open.
class StagedFile {
 public:
  explicit StagedFile(const std::filesystem::path& target);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  Result<> write(std::string_view bytes);
  Result<> flush();
  Result<> commit();

 private:
  Result<> in_open_folder(FunctionRef<Result<>()> step);

  OpenFolder folder_;
  DurableFile file_;
  bool is_committed_ = false;
};

}  // namespace kiln::baker::vcs::rewrite
