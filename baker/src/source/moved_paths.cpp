#include "source/moved_paths.hpp"

#include <algorithm>

namespace kiln::baker {

std::vector<std::string> MovedPaths::former_paths(std::string_view path) const {
  constexpr std::size_t kMostPaths = 256;  // a folder that was moved out of one of its own name would never end
  std::vector<std::string> paths = {std::string(path)};
  for (std::size_t next = 0; next < paths.size(); ++next) {
    const std::string known = paths[next];
    for (std::size_t end = 0; end != known.size();) {
      end = std::min(known.find_first_of("/#", end + 1), known.size());
      for (auto [move, last] = sources_.equal_range(std::string_view(known).substr(0, end)); move != last; ++move) {
        std::string former = move->second + known.substr(end);
        if (paths.size() <= kMostPaths && std::ranges::count(paths, former) == 0) paths.push_back(std::move(former));
      }
    }
  }
  paths.erase(paths.begin());
  return paths;
}

}  // namespace kiln::baker
