#include "import/json/gltf_animations.hpp"

#include <fmt/core.h>

#include <charconv>

#include "import/gltf_rules.hpp"

namespace kiln::baker {
namespace {

using rapidjson::Value;

constexpr std::string_view kPaths[] = {"translation", "rotation", "scale", "weights"};

// KHR_animation_pointer can spell the core targets too, as in "/nodes/3/scale". False for any other target.
bool read_target(const Value* target, std::size_t node_count, GltfChannel& channel) {
  constexpr std::string_view kNodes = "/nodes/";
  std::int32_t node = value_at(target, "node", -1);
  auto path = value_at<std::string_view>(target, "path", "");
  if (path == "pointer") {
    path = value_at<std::string_view>(extension_of(*target, "KHR_animation_pointer"), "pointer", "");
    if (!path.starts_with(kNodes)) return false;
    const char* rest = std::from_chars(path.data() + kNodes.size(), path.data() + path.size(), node).ptr;
    path.remove_prefix(rest - path.data());
    if (!path.starts_with('/')) return false;
    path.remove_prefix(1);
  }
  const auto* known = std::ranges::find(kPaths, path);
  if (known == std::end(kPaths) || node < 0 || static_cast<std::size_t>(node) >= node_count) return false;
  channel.node = node;
  channel.path = static_cast<TrackPath>(known - kPaths);
  return true;
}

}  // namespace

std::vector<GltfAnimation> parse_animations(const Value& root, GltfReport& report) {
  const std::size_t node_count = elements_at(&root, "nodes").size();
  std::vector<GltfAnimation> animations;
  for (const Value& written : elements_at(&root, "animations")) {
    GltfAnimation& animation = animations.emplace_back(GltfAnimation{name_of(written)});
    const std::span<const Value> samplers = elements_at(&written, "samplers");
    const std::span<const Value> channels = elements_at(&written, "channels");
    animation.channels.resize(channels.size());
    for (std::size_t i = 0; i < channels.size(); ++i) {
      const auto place = [&](std::string_view key) {
        return fmt::format("animations[{}].channels[{}].{}", animations.size() - 1, i, key);
      };
      const std::size_t sampler = value_at(&channels[i], "sampler", 0U);
      if (sampler >= samplers.size()) {
        report.error(place("sampler"),
                     fmt::format("there is no samplers[{}]; the animation has {}", sampler, samplers.size()));
        continue;
      }
      GltfChannel& channel = animation.channels[i];
      channel.interpolation = choice_at(&samplers[sampler], "interpolation", kInterpolations, Interpolation::Linear);
      channel.input = value_at(&samplers[sampler], "input", 0);
      channel.output = value_at(&samplers[sampler], "output", 0);
      if (!read_target(find_member(&channels[i], "target"), node_count, channel)) {
        report.warning_once(place("target"), "it is no node's transform or morph weights, so the channel is left out");
      }
    }
  }
  return animations;
}

}  // namespace kiln::baker
