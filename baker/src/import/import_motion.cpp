#include "import/import_motion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace kiln::baker {
namespace {

std::vector<WorldTransform> read_inverse_binds(const GltfSkin& skin, const std::string& place, GltfData& data,
                                               GltfReport& report) {
  std::vector<WorldTransform> matrices(skin.joints.size());
  const RawArray* stored = skin.inverse_binds >= 0 && !matrices.empty() ? data.accessor(skin.inverse_binds) : nullptr;
  if (stored == nullptr) return matrices;
  if (stored->format.columns != 4 || stored->count < matrices.size()) {
    report.error(place,
                 fmt::format("its accessor must be a MAT4 with an element for each of the {} joints", matrices.size()));
    return matrices;
  }
  RawArray used = *stored;
  used.count = matrices.size();
  const std::vector<float> numbers = to_floats(used);
  const auto column = [&](std::size_t index) {
    return Vec3(numbers[4 * index], numbers[4 * index + 1], numbers[4 * index + 2]);
  };
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    matrices[i] = {column(4 * i), column(4 * i + 1), column(4 * i + 2), column(4 * i + 3)};
  }
  return matrices;
}

class ClipImporter {
 public:
  ClipImporter(const GltfDocument& document, std::span<const std::uint32_t> positions, std::span<const RawNode> nodes,
               GltfData& data, GltfReport& report)
      : positions_(positions),
        nodes_(nodes),
        data_(data),
        report_(report),
        inputs_(document.accessors.size()),
        last_clips_(4 * nodes.size()) {}

  RawClip import_clip(const GltfAnimation& animation) {
    RawClip clip{.name = animation.name};
    clip.tracks.reserve(animation.channels.size());
    ++clips_;
    std::uint64_t bytes = 0;
    for (channel_ = 0; channel_ < animation.channels.size(); ++channel_) {
      const GltfChannel& channel = animation.channels[channel_];
      const Input& input = read_input(channel.input);
      clip.duration = std::max(clip.duration, input.end);
      std::optional<RawTrack> track =
          input.times != nullptr && channel.node >= 0 ? read_track(channel, *input.times) : std::nullopt;
      if (!track) continue;
      bytes += sizeof(float) * (track->times.count + track->values.count * track->values.format.components);
      clip.tracks.push_back(*std::move(track));
    }
    const std::string whole = fmt::format("animations[{}]", clips_ - 1);
    if (bytes > kMaxClipBytes)
      report_.error(whole, fmt::format("it is larger than the limit of {} MiB", kMaxClipBytes >> 20));
    data_.spend(bytes, whole);
    return clip;
  }

 private:
  struct Input {
    const RawArray* times = nullptr;  // null after an error
    float end = 0;
    bool is_read = false;
  };

  std::string place() const { return fmt::format("animations[{}].channels[{}]", clips_ - 1, channel_); }

  const Input& read_input(std::int32_t accessor) {
    Input& input = inputs_[accessor];
    const RawArray* stored = std::exchange(input.is_read, true) ? nullptr : data_.accessor(accessor);
    if (stored == nullptr) return input;
    if (stored->format.type != AttributeType::Float || stored->format.components != 1) {
      report_.error(place(), fmt::format("its times, accessors[{}], must be a SCALAR of floats", accessor));
      return input;
    }
    const std::vector<float> times = to_floats(*stored);
    if (const auto early = std::ranges::is_sorted_until(times); early != times.end()) {
      report_.error(place(), fmt::format("its times must ascend, but element {} of accessors[{}] goes back",
                                         early - times.begin(), accessor));
      return input;
    }
    if (times.front() < 0 || std::ranges::adjacent_find(times) != times.end()) {
      report_.warning_once(place(), "glTF forbids a time that is negative or repeated; the keys are used as they are");
    }
    return input = {stored, times.back(), true};
  }

  std::optional<RawTrack> read_track(const GltfChannel& channel, const RawArray& times) {
    RawTrack track{
        .node = positions_[channel.node], .path = channel.path, .interpolation = channel.interpolation, .times = times};
    const bool is_weights = track.path == TrackPath::Weights;
    track.width = is_weights                          ? static_cast<std::uint32_t>(nodes_[track.node].weights.size())
                  : track.path == TrackPath::Rotation ? 4
                                                      : 3;
    if (track.width == 0) {
      // After an error it may be that the mesh was not read.
      if (!report_.failed()) report_.warning_once(place(), "its node has no morph targets, so the channel is left out");
      return std::nullopt;
    }
    if (std::exchange(last_clips_[std::size_t{4} * track.node + static_cast<std::size_t>(track.path)], clips_) ==
        clips_) {
      report_.warning_once(place(), "an earlier channel has the same target, so this one is left out");
      return std::nullopt;
    }
    const RawArray* values = data_.accessor(channel.output);
    if (values == nullptr) return std::nullopt;
    const std::uint32_t components = is_weights ? 1 : track.width;
    const std::size_t count =
        times.count * (track.interpolation == Interpolation::Cubic ? 3 : 1) * (track.width / components);
    if (values->format.components != components || values->format.columns != 1 || values->count != count) {
      report_.error(place(), fmt::format("its values, accessors[{}], must be a {} with {} elements for its {} keys",
                                         channel.output, is_weights ? "SCALAR" : fmt::format("VEC{}", components),
                                         count, times.count));
      return std::nullopt;
    }
    track.values = *values;
    return track;
  }

  std::span<const std::uint32_t> positions_;
  std::span<const RawNode> nodes_;
  GltfData& data_;
  GltfReport& report_;
  std::vector<Input> inputs_;            // by accessor
  std::vector<std::size_t> last_clips_;  // by node and path: the count of clips when it was last a target
  std::size_t clips_ = 0;                // with the one in hand
  std::size_t channel_ = 0;
};

}  // namespace

std::vector<RawSkin> import_skins(const GltfDocument& document, std::span<const std::uint32_t> positions,
                                  GltfData& data, GltfReport& report) {
  std::vector<RawSkin> skins;
  for (const GltfSkin& written : document.skins) {
    const std::string place = fmt::format("skins[{}].inverseBindMatrices", skins.size());
    RawSkin& skin = skins.emplace_back(
        RawSkin{.name = written.name, .inverse_binds = read_inverse_binds(written, place, data, report)});
    for (const std::int32_t joint : written.joints) skin.joints.push_back(positions[joint]);
  }
  return skins;
}

std::vector<RawClip> import_clips(const GltfDocument& document, std::span<const std::uint32_t> positions,
                                  std::span<const RawNode> nodes, GltfData& data, GltfReport& report) {
  if (document.animations.empty()) return {};
  ClipImporter importer(document, positions, nodes, data, report);
  std::vector<RawClip> clips;
  clips.reserve(document.animations.size());
  for (const GltfAnimation& animation : document.animations) clips.push_back(importer.import_clip(animation));
  return clips;
}

}  // namespace kiln::baker
