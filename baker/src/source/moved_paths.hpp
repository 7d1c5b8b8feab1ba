// The "moved" of kiln.json: where files and folders once were.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::baker {

class MovedPaths {
 public:
  void add(std::string from, std::string to) { sources_.emplace(std::move(to), std::move(from)); }

  // The earlier paths of a file, or of a part of one, through any chain of moves: at most 256.
  std::vector<std::string> former_paths(std::string_view path) const;

 private:
  std::multimap<std::string, std::string, std::less<>> sources_;  // by destination
};

}  // namespace kiln::baker
