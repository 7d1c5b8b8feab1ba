#include "init/git_attributes.hpp"

#include <fmt/core.h>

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

// Whether the last word on `attribute`, among the lines with that very pattern, names Kiln's driver.
bool names_driver(std::string_view text, std::string_view pattern, const std::string& attribute) {
  bool is_named = false;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string word;
    if (!(words >> word) || word != pattern) continue;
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
  for (const auto& [pattern, merges] : kDriverUses) {
    if (names_driver(text, pattern, "diff") && (!merges || names_driver(text, pattern, "merge"))) continue;
    lines += fmt::format("{} diff=kiln{}{}", pattern, merges ? " merge=kiln" : "", line_end);
  }
  if (!lines.empty() && !text.empty() && !text.ends_with('\n')) lines.insert(0, line_end);
  return lines;
}

}  // namespace kiln::cli
