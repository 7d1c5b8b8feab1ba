#include "cook/mesh/geometry.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace kiln::baker {
namespace {

// A width that is known when compiling saves a call for each vertex. Zero stands for any other.
template <std::size_t kWidth>
void copy_rows(const Channel& from, std::span<const std::uint32_t> sources, float* out) {
  const std::size_t width = kWidth != 0 ? kWidth : from.width;
  const float* values = from.values.data();
  for (const std::uint32_t source : sources) {
    std::memcpy(out, values + source * width, width * sizeof(float));
    out += width;
  }
}

void rearrange_channel(Channel& channel, std::span<const std::uint32_t> sources) {
  constexpr decltype(&copy_rows<0>) kCopiers[] = {copy_rows<0>, copy_rows<1>, copy_rows<2>, copy_rows<3>, copy_rows<4>};
  std::vector<float> values(sources.size() * channel.width);
  kCopiers[channel.width <= 4 ? channel.width : 0](channel, sources, values.data());
  channel.values = std::move(values);
}

}  // namespace

Channel Channel::of_floats(std::string semantic, std::uint8_t width, std::size_t vertex_count) {
  return {.semantic = std::move(semantic),
          .format = {.components = width},
          .width = width,
          .values = std::vector<float>(width * vertex_count)};
}

void Channel::set_xyz(std::size_t vertex, const glm::dvec3& value) {
  for (int axis = 0; axis < 3; ++axis) at(vertex)[axis] = static_cast<float>(value[axis]) + 0.0F;
}

const Channel* find_channel(const std::vector<Channel>& channels, std::string_view semantic) {
  const auto found = std::ranges::find(channels, semantic, &Channel::semantic);
  return found != channels.end() ? &*found : nullptr;
}

Channel* find_channel(std::vector<Channel>& channels, std::string_view semantic) {
  return const_cast<Channel*>(find_channel(std::as_const(channels), semantic));
}

std::vector<const Channel*> Geometry::channels() const {
  std::vector<const Channel*> all;
  all.reserve(attributes.size() + targets.size());
  for (const Channel& channel : attributes) all.push_back(&channel);
  for (const std::vector<Channel>& target : targets) {
    for (const Channel& channel : target) all.push_back(&channel);
  }
  return all;
}

Channel Geometry::morphed(std::string_view semantic, std::size_t target) const {
  Channel sum = *find_channel(attributes, semantic);
  if (const Channel* offsets = find_channel(targets[target], semantic)) {
    for (std::size_t i = 0; i < sum.values.size(); ++i) sum.values[i] += offsets->values[i];
  }
  return sum;
}

void Geometry::rearrange(std::span<const std::uint32_t> sources) {
  for (Channel& channel : attributes) rearrange_channel(channel, sources);
  for (std::vector<Channel>& target : targets) {
    for (Channel& channel : target) rearrange_channel(channel, sources);
  }
  vertex_count = sources.size();
}

}  // namespace kiln::baker
