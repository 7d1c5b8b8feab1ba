#include "init/git_attributes.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <sstream>

namespace kiln::cli {
namespace {

struct DriverUse {
  std::string_view pattern;
  bool merges;
};

constexpr DriverUse kDriverUses[] = {{"*.scene.json", true}, {"*.layer.json", true}, {"*.prefab.json", true},
                                     {"*.blob.json", true},  {"kiln.json", true},    {"*.gltf", false},
                                     {"*.glb", false}};

// Whether a line with the pattern `other` takes files from `use`: all of them, or some models for Git LFS. Any other
// line for some of them is an exception that its author wants.
bool takes_over(const std::string& other, std::string_view line, const DriverUse& use) {
  const std::string sample(use.pattern);  // its "*" serves as a name
  const std::string glob = other.starts_with("**/") ? other.substr(3) : other;
  if (fnmatch(glob.c_str(), sample.c_str(), 0) == 0) return true;
  const bool is_some =
      fnmatch(sample.c_str(), other.c_str(), 0) == 0 || other.ends_with("/*") || other.ends_with("/**");
  return is_some && !use.merges && line.find("diff=lfs") != std::string_view::npos;
}

// Whether the last word on `attribute` for that pattern names Kiln's driver.
bool names_driver(std::string_view text, const DriverUse& use, const std::string& attribute) {
  bool is_named = false;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string word;
    if (!(words >> word) || word.starts_with('#') || !takes_over(word, line, use)) continue;
    while (words >> word) {
      const std::string name = word.substr(0, word.find('='));
      if (name == attribute || name == "-" + attribute || name == "!" + attribute || name == "binary")
        is_named = word == attribute + "=kiln";
    }
  }
  return is_named;
}

}  // namespace

std::string missing_git_attributes(std::string_view text) {
  const std::string_view line_end = text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
  std::string lines;
  for (const DriverUse& use : kDriverUses) {
    if (names_driver(text, use, "diff") && (!use.merges || names_driver(text, use, "merge"))) continue;
    lines += fmt::format("{} diff=kiln{}{}", use.pattern, use.merges ? " merge=kiln" : "", line_end);
  }
  if (!lines.empty() && !text.empty() && !text.ends_with('\n')) lines.insert(0, line_end);
  return lines;
}

}  // namespace kiln::cli
