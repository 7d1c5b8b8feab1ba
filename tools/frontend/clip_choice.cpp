#include "clip_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "console/wording.hpp"
#include "failure.hpp"
#include "kiln/clips.hpp"
#include "kiln/components.hpp"
#include "parse_number.hpp"

namespace kiln::cli {
namespace {

struct ClipOwner {
  Entity entity;
  ClipList list;
};

std::vector<ClipOwner> clip_owners(World& world) {
  std::vector<ClipOwner> owners;
  throw_if_failed(world.each([&](Entity entity, const Rig& rig) {
    const ClipList list = rig.clips ? world.blob<ClipList>(rig.clips) : ClipList();
    if (!list.clips().empty()) owners.push_back({entity, list});
  }));
  return owners;
}

// Past the end if there is none.
std::size_t position_of_name(ClipList list, std::string_view name) {
  std::size_t position = 0;
  for (const std::string_view each : list.names()) {
    if (each == name) return position;
    ++position;
  }
  return list.clips().size();
}

std::string no_such_clip(std::string_view clip, const std::vector<ClipOwner>& owners) {
  if (owners.empty()) return "there is nothing to pose: no model in this scene has clips, or all that do are static";
  std::size_t most = 0;
  std::vector<std::string_view> names;
  for (const ClipOwner& owner : owners) {
    most = std::max(most, owner.list.clips().size());
    for (const std::string_view name : owner.list.names()) names.push_back(name);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());

  const bool is_index = parse_number<std::size_t>(clip).has_value();
  const std::string nearest = is_index ? "" : suggestion(clip, names);
  const std::string range = most == 1 ? "; the only one is 0" : fmt::format("; they go from 0 to {}", most - 1);
  return fmt::format("no model in this scene has a clip {}{}", is_index ? std::string(clip) : in_quotes(clip),
                     nearest.empty() ? range : nearest);
}

}  // namespace

std::vector<std::pair<Entity, Asset>> choose_clip(World& world, std::string_view clip) {
  const std::vector<ClipOwner> owners = clip_owners(world);
  const std::optional<std::size_t> index = parse_number<std::size_t>(clip);
  std::vector<std::pair<Entity, Asset>> chosen;
  const auto choose = [&](auto position_in) {
    for (const auto& [entity, list] : owners) {
      const std::size_t position = position_in(list);
      if (position < list.clips().size()) chosen.emplace_back(entity, list.clips()[position]);
    }
  };
  if (index) choose([&](ClipList) { return *index; });
  if (chosen.empty()) choose([&](ClipList list) { return position_of_name(list, clip); });
  if (chosen.empty()) throw Failure(no_such_clip(clip, owners));
  return chosen;
}

}  // namespace kiln::cli
