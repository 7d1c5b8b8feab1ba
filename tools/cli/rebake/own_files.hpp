// What a command writes. It may lie inside the project, and must not pass for a change to the sources.
#pragma once

#include <filesystem>
#include <vector>

#include "kiln/baker/bake.hpp"

namespace kiln::cli {

// Its questions take real paths: absolute, and without links.
class OwnFiles {
 public:
  // Any of them may be empty.
  OwnFiles(const std::filesystem::path& output, const std::filesystem::path& cache,
           const std::vector<std::filesystem::path>& reports);

  // Makes their folders ahead of a bake, which would otherwise change a folder that it has listed. Makes nothing where
  // the project is missing, since that could bring it back empty.
  void make_folders(const baker::Selection& selection) const;

  bool is_output_folder(const std::filesystem::path& folder) const;
  bool is_in_cache(const std::filesystem::path& folder, const std::filesystem::path& root) const;
  bool includes(const std::filesystem::path& entry) const;

 private:
  std::filesystem::path output_;
  std::filesystem::path cache_;
  std::vector<std::filesystem::path> reports_;
};

}  // namespace kiln::cli
