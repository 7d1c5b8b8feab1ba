// Where on disk a change could alter what a bake gives. Both --watch and --depfile start from this.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "kiln/baker/bake.hpp"
#include "rebake/own_files.hpp"

namespace kiln::cli {

struct ListedFolder {
  std::filesystem::path path;
  std::filesystem::path real;  // without links
};

// All paths are absolute.
struct Dependencies {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> missing;
  std::vector<ListedFolder> listed;

  // Outside the bake's own account: what decides which project it bakes. Only what they are counts, not what they hold.
  std::vector<std::filesystem::path> landmarks;

  // The real folders that were listed, or in which a name is looked up on the way to any of the above, through links
  // too. One of them changes when a file is replaced, or a missing one appears.
  std::set<std::filesystem::path> folders;
};

// Leaves out the listings of the cache and of CMake's build trees, which every build changes.
Dependencies dependencies_of(const baker::BakeInputs& inputs, const OwnFiles& own);

// The typed paths, which may not exist, and each place where a kiln.json would give a typed file another root.
void add_landmarks(Dependencies& dependencies, const baker::Selection& selection);

}  // namespace kiln::cli
