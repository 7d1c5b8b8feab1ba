// Finds the files that people's paths mean. It forgives backslashes, letter case and Unicode normal form when only one
// file can be meant, and otherwise names the nearest file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/baker/spelling.hpp"
#include "source/inputs.hpp"
#include "source/moved_paths.hpp"

namespace kiln::baker {

// What became of a path that somebody typed.
struct FoundFile {
  std::string path;     // as it is spelled on disk; empty if there is no such file
  std::string problem;  // for a diagnostic: the error if `path` is empty, else a warning or nothing
};

// Looks at each path and each folder once. Not for several threads.
class FileFinder {
 public:
  // For the paths in Kiln's own files. Of a missing one, it tells where "moved" in kiln.json says that it went.
  explicit FileFinder(Inputs& inputs) : inputs_(inputs) {}

  // Paths count from `folder`. It never reads kiln.json, so a model that tries several spellings does not depend on it.
  FileFinder(Inputs& inputs, std::string_view folder) : inputs_(inputs), folder_(folder), moved_(MovedPaths()) {}

  // The result lasts as long as the finder.
  const FoundFile& find(std::string_view typed);

 private:
  // A folder's files, or its folders.
  struct Listing {
    std::vector<std::string> names;
    std::multimap<std::string, std::size_t> by_folded_name;
  };

  FoundFile look_up(std::string_view typed);
  FoundFile find_misspelled(const std::string& path);
  std::string hint_from_root(std::string_view path);
  std::optional<std::string> find_moved(const std::string& path);
  const Listing& list(const std::string& folder, bool folders);
  std::optional<std::string_view> match(std::string_view typed, const Listing& listing, bool& only_respelled);

  Inputs& inputs_;
  std::string folder_;
  std::optional<MovedPaths> moved_;  // read when a file is first missed
  std::map<std::string, FoundFile, std::less<>> found_;
  std::map<std::pair<std::string, bool>, Listing> listings_;
  HintBudget hints_;
};

inline FoundFile find_file(Inputs& inputs, std::string_view folder, std::string_view typed) {
  return FileFinder(inputs, folder).find(typed);
}

}  // namespace kiln::baker
