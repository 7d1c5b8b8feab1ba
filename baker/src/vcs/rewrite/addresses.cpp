#include "vcs/rewrite/addresses.hpp"

#include <algorithm>

#include "source/paths.hpp"

namespace kiln::baker::vcs::rewrite {

std::string_view typed_file(const Mention& mention, const ProjectFiles& project) {
  if (mention.naming != Naming::Address && mention.naming != Naming::Link && mention.naming != Naming::Unknown)
    return {};
  const Address address = split_address(mention.text(), project);
  const bool names_scene = !address.part.empty() && project.kind_of(address.file) == FileKind::Scene;
  return mention.naming != Naming::Link || names_scene ? address.file : std::string_view();
}

std::vector<std::string> listed_files(std::string_view pattern, ProjectFiles& project) {
  if (is_glob(pattern)) return glob(project, normal_pattern(pattern));
  const std::string& path = project.find(pattern).path;
  return path.empty() ? std::vector<std::string>() : std::vector{path};
}

std::string with_forward_slashes(std::string_view path) {
  std::string forward(path);
  std::ranges::replace(forward, '\\', '/');
  return forward;
}

std::string normal_pattern(std::string_view typed) {
  return normalize_path("", with_forward_slashes(typed)).value_or("");
}

}  // namespace kiln::baker::vcs::rewrite
