#include "cook/mesh/read_geometry.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

#include "kiln/mesh_reading.hpp"

namespace kiln::baker {
namespace {

using Indices = std::vector<std::uint32_t>;

Topology topology_of(PrimitiveMode mode) {
  if (mode == PrimitiveMode::Points) return Topology::Points;
  return mode < PrimitiveMode::Triangles ? Topology::Lines : Topology::Triangles;
}

Indices as_list(Indices drawn, PrimitiveMode mode) {
  Indices list;
  switch (mode) {
    case PrimitiveMode::LineLoop:
      drawn.push_back(drawn.front());
      [[fallthrough]];
    case PrimitiveMode::LineStrip:
      for (std::size_t i = 0; i + 1 < drawn.size(); ++i) list.insert(list.end(), {drawn[i], drawn[i + 1]});
      return list;
    case PrimitiveMode::TriangleStrip:
      for (std::size_t i = 0; i + 2 < drawn.size(); ++i) {
        list.insert(list.end(), {drawn[i], drawn[i + 1 + i % 2], drawn[i + 2 - i % 2]});
      }
      return list;
    case PrimitiveMode::TriangleFan:
      for (std::size_t i = 1; i + 1 < drawn.size(); ++i) list.insert(list.end(), {drawn[i], drawn[i + 1], drawn[0]});
      return list;
    default:
      drawn.resize(drawn.size() - drawn.size() % corners_per_shape(topology_of(mode)));
      return drawn;
  }
}

// Gives the vertices that are used, in ascending order, and makes the indices count among those.
Indices keep_used(Indices& indices, std::size_t vertex_count) {
  Indices used;
  if (indices.size() < vertex_count / 16) {  // a table of all vertices would dominate
    used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices) {
      index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    }
    return used;
  }
  Indices numbers(vertex_count);
  for (const std::uint32_t index : indices) numbers[index] = 1;
  used.reserve(vertex_count);
  for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
    if (numbers[vertex] == 0) continue;
    numbers[vertex] = static_cast<std::uint32_t>(used.size());
    used.push_back(vertex);
  }
  if (used.size() == vertex_count) return used;
  for (std::uint32_t& index : indices) index = numbers[index];
  return used;
}

// Each column is padded with zeros, whatever the file had there.
std::vector<float> padded_elements(const RawArray& array, const Indices& used) {
  const std::size_t size = array.format.components * size_of(array.format.type);
  const std::size_t padded = round_up_to_4(size);
  std::vector<float> words(used.size() * array.format.columns * padded / sizeof(float));
  float* out = words.data();
  for (const std::uint32_t vertex : used) {
    for (std::size_t column = 0; column < array.format.columns; ++column, out += padded / sizeof(float)) {
      std::memcpy(out, array.at(vertex) + column * padded, size);
    }
  }
  return words;
}

std::vector<float> used_floats(const RawArray& array, const Indices& used) {
  if (used.size() == array.count) return to_floats(array);
  return to_floats({.format = array.format,
                    .count = used.size(),
                    .stride = round_up_to_4(array.format.size()),
                    .bytes = Bytes::adopt(padded_elements(array, used))});
}

void add_alpha(Channel& colors, float alpha) {
  const std::size_t count = colors.values.size() / 3;
  std::vector<float> values(4 * count, alpha);
  for (std::size_t vertex = 0; vertex < count; ++vertex) std::copy_n(colors.at(vertex), 3, &values[4 * vertex]);
  colors.values = std::move(values);
  colors.width = colors.format.components = 4;
}

Channel read_channel(const RawAttribute& raw, const Indices& used, float scale, bool is_offset) {
  const ElementFormat& format = raw.values.format;
  Channel channel{.semantic = raw.semantic, .format = format, .width = round_up_to_4(format.size()) / sizeof(float)};
  if (channel.is_custom()) {
    channel.values = padded_elements(raw.values, used);
    return channel;
  }
  channel.format = {.components = format.components};
  channel.width = format.components;
  channel.values = used_floats(raw.values, used);
  const float factor = raw.semantic == "POSITION" ? scale : 1;
  for (float& value : channel.values) value = value * factor + 0.0F;

  if (!raw.semantic.starts_with("COLOR_")) return channel;
  if (channel.width == 3) add_alpha(channel, is_offset ? 0 : 1);
  // Sixteen bits hold these exactly.
  if (!is_offset && format.normalized &&
      (format.type == AttributeType::UInt8 || format.type == AttributeType::UInt16)) {
    channel.format = {.type = AttributeType::UInt16, .components = 4, .normalized = true};
  }
  return channel;
}

}  // namespace

std::uint64_t unwelded_size(const RawPrimitive& raw) {
  const std::uint64_t count = raw.attributes[0].values.count;
  const std::uint64_t drawn = raw.indices.empty() ? count : raw.indices.size();
  const bool is_list = raw.mode <= PrimitiveMode::Lines || raw.mode == PrimitiveMode::Triangles;
  const std::uint64_t corners = is_list ? drawn : drawn * corners_per_shape(topology_of(raw.mode));
  const bool is_flat = raw.mode >= PrimitiveMode::Triangles && find_attribute(raw.attributes, "NORMAL") == nullptr;

  std::uint64_t numbers = 0;
  const auto add = [&](const std::vector<RawAttribute>& attributes) {
    for (const auto& [semantic, values] : attributes) numbers += values.format.components * values.format.columns;
    if (is_flat && !attributes.empty()) numbers += 3;
  };
  add(raw.attributes);
  std::ranges::for_each(raw.morph_targets, add);
  return sizeof(float) * (corners + numbers * (is_flat ? corners : std::min(count, drawn)));
}

Geometry read_geometry(const RawPrimitive& raw, float scale) {
  const std::size_t count = raw.attributes[0].values.count;
  Indices drawn = raw.indices;
  if (drawn.empty()) {
    drawn.resize(count);
    std::iota(drawn.begin(), drawn.end(), 0);
  }
  Geometry geometry{.topology = topology_of(raw.mode), .indices = as_list(std::move(drawn), raw.mode)};
  const Indices used = keep_used(geometry.indices, count);
  geometry.vertex_count = used.size();
  for (const RawAttribute& attribute : raw.attributes) {
    geometry.attributes.push_back(read_channel(attribute, used, scale, false));
  }
  for (const std::vector<RawAttribute>& raw_target : raw.morph_targets) {
    std::vector<Channel>& target = geometry.targets.emplace_back();
    for (const RawAttribute& attribute : raw_target) {
      Channel offsets = read_channel(attribute, used, scale, true);
      if (std::ranges::any_of(offsets.values, [](float value) { return value != 0; })) {
        target.push_back(std::move(offsets));
      }
    }
  }
  return geometry;
}

}  // namespace kiln::baker
