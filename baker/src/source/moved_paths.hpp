// The "moved" of kiln.json: where files and folders once were.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::baker {

class Inputs;

class MovedPaths {
 public:
  // Without what is malformed, and with no report.
  static MovedPaths of_project(Inputs& inputs);

  void add(const std::string& from, const std::string& to);

  // The earlier paths of a file, or of a part of one, through any chain of moves: at most 256.
  std::vector<std::string> former_paths(std::string_view path) const;

  // Likewise, where a path has led since.
  std::vector<std::string> later_paths(std::string_view path) const;

 private:
  using Moves = std::multimap<std::string, std::string, std::less<>>;

  static std::vector<std::string> follow(const Moves& moves, std::string_view path);

  Moves sources_;       // by destination
  Moves destinations_;  // by source
};

}  // namespace kiln::baker
