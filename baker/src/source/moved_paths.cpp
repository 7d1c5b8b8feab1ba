#include "source/moved_paths.hpp"

#include <algorithm>

#include "source/documents.hpp"

namespace kiln::baker {

MovedPaths MovedPaths::of_project(Inputs& inputs) {
  MovedPaths moved;
  const std::optional<JsonDocument> project = peek_at_project_file(inputs);
  const std::optional<JsonValue> entries = project ? project->root().find("moved") : std::nullopt;
  if (!entries) return moved;
  Diagnostics reported_later;
  for (const auto [key, value] : entries->members()) {
    const std::optional<std::string> from = read_glob(key, reported_later);
    const std::optional<std::string> to = read_glob(value, reported_later);
    if (from && to) moved.add(*from, *to);
  }
  return moved;
}

void MovedPaths::add(const std::string& from, const std::string& to) {
  sources_.emplace(to, from);
  destinations_.emplace(from, to);
}

std::vector<std::string> MovedPaths::former_paths(std::string_view path) const {
  return follow(sources_, path);
}

std::vector<std::string> MovedPaths::later_paths(std::string_view path) const {
  return follow(destinations_, path);
}

std::vector<std::string> MovedPaths::follow(const Moves& moves, std::string_view path) {
  constexpr std::size_t kMostPaths = 256;  // a folder that was moved out of one of its own name would never end
  std::vector<std::string> paths = {std::string(path)};
  for (std::size_t next = 0; next < paths.size(); ++next) {
    const std::string known = paths[next];
    for (std::size_t end = 0; end != known.size();) {
      end = std::min(known.find_first_of("/#", end + 1), known.size());
      for (auto [move, last] = moves.equal_range(std::string_view(known).substr(0, end)); move != last; ++move) {
        std::string other = move->second + known.substr(end);
        if (paths.size() <= kMostPaths && std::ranges::count(paths, other) == 0) paths.push_back(std::move(other));
      }
    }
  }
  paths.erase(paths.begin());
  return paths;
}

}  // namespace kiln::baker
