#include "export/clip_casting.hpp"

#include <map>
#include <optional>

#include "kiln/clips.hpp"

namespace kiln::cli {
namespace {

std::string_view clip_name(Asset clip, const Content& content) {
  constexpr std::string_view kMarker = "#clip:";
  const std::optional<AssetInfo> info = content.find(clip);
  if (!info) return {};
  const std::size_t marker = info->path.find(kMarker);
  return marker == std::string_view::npos ? info->path : info->path.substr(marker + kMarker.size());
}

}  // namespace

ClipCasting cast_clips(std::span<const RigNodes* const> rigs, const World& world, const Content& content) {
  ClipCasting casting;
  std::map<Asset, std::size_t> position_of;
  const auto cast = [&](Asset clip, const RigNodes* rig) {
    const auto [entry, is_new] = position_of.try_emplace(clip, casting.clips.size());
    if (is_new) casting.clips.push_back({clip, clip_name(clip, content)});
    casting.clips[entry->second].rigs.push_back(rig);
  };

  std::map<Asset, std::size_t> instances;
  for (const RigNodes* rig : rigs) {
    const Asset list = rig->rig().clips;
    if (!list) continue;
    if (++instances[list] > kMostInstancesWithAllClips) {
      ++casting.rigs_over_limit;
      continue;
    }
    for (const Asset clip : world.blob<ClipList>(list).clips()) cast(clip, rig);
  }
  for (const RigNodes* rig : rigs) {
    const Animator* animator = world.get<Animator>(rig->entity());
    if (animator != nullptr && animator->clip) cast(animator->clip, rig);
  }
  return casting;
}

}  // namespace kiln::cli
