#include "cook/mesh/pack_primitive.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>

namespace kiln::baker {
namespace {

// The least that Vulkan and Direct3D 11 promise.
constexpr std::size_t kLargestStride = 2048;

template <std::size_t kWidth>
void store_floats(const Channel& channel, std::size_t stride, std::uint8_t* out) {
  const std::size_t width = kWidth != 0 ? kWidth : channel.width;
  const float* end = channel.values.data() + channel.values.size();
  for (const float* value = channel.values.data(); value != end; value += width, out += stride) {
    std::memcpy(out, value, width * sizeof(float));
  }
}

template <class Integer>
void store_integers(const Channel& channel, std::size_t stride, std::uint8_t* out) {
  const float one = channel.format.normalized ? std::numeric_limits<Integer>::max() : 1;
  for (std::size_t at = 0; at < channel.values.size(); at += channel.width, out += stride) {
    for (std::size_t i = 0; i < channel.width; ++i) {
      const float scaled = channel.values[at + i] * one;
      const auto integer = static_cast<Integer>(scaled + (scaled < 0 ? -0.5F : 0.5F));
      std::memcpy(out + i * sizeof integer, &integer, sizeof integer);
    }
  }
}

void store_channel(const Channel& channel, std::size_t stride, std::uint8_t* out) {
  constexpr decltype(&store_floats<0>) kByWidth[] = {store_floats<0>, store_floats<1>, store_floats<2>, store_floats<3>,
                                                     store_floats<4>};
  const AttributeType type = channel.format.type;
  if (channel.is_custom() || type == AttributeType::Float) {
    kByWidth[channel.width <= 4 ? channel.width : 0](channel, stride, out);
  } else if (type == AttributeType::Int8) {
    store_integers<std::int8_t>(channel, stride, out);
  } else if (type == AttributeType::UInt8) {
    store_integers<std::uint8_t>(channel, stride, out);
  } else {
    store_integers<std::uint16_t>(channel, stride, out);
  }
}

// Positions are apart so that depth and shadow passes fetch nothing else.
void lay_out(const Geometry& geometry, MeshPrimitive::Draft& packed) {
  std::vector<VertexStream>& streams = packed.streams;
  streams.resize(1);
  for (const Channel& channel : geometry.attributes) {
    const auto size = static_cast<std::uint32_t>(round_up_to_4(channel.format.size()));
    const bool is_position = channel.semantic == "POSITION";
    if (!is_position && (streams.size() == 1 || streams.back().stride + size > kLargestStride)) streams.emplace_back();
    const std::size_t stream = is_position ? 0 : streams.size() - 1;
    packed.attributes.push_back({.semantic = channel.semantic,
                                 .type = channel.format.type,
                                 .components = channel.format.components,
                                 .columns = channel.format.columns,
                                 .normalized = channel.format.normalized,
                                 .stream = static_cast<std::uint32_t>(stream),
                                 .offset = streams[stream].stride});
    streams[stream].stride += size;
  }
  std::size_t end = 0;
  for (VertexStream& stream : streams) {
    const std::size_t start = (end + 15) / 16 * 16;
    stream.offset = static_cast<std::uint32_t>(start);
    end = start + geometry.vertex_count * stream.stride;
  }
  packed.vertices.resize(end);
}

template <class Index>
void append_indices(const std::vector<std::uint32_t>& indices, MeshPrimitive::Draft& packed) {
  const std::size_t start = packed.indices.size();
  packed.lods.push_back(
      {static_cast<std::uint32_t>(start / sizeof(Index)), static_cast<std::uint32_t>(indices.size())});
  packed.indices.resize(start + indices.size() * sizeof(Index));
  std::uint8_t* out = packed.indices.data() + start;
  for (const std::uint32_t wide : indices) {
    const auto index = static_cast<Index>(wide);
    std::memcpy(out, &index, sizeof index);
    out += sizeof index;
  }
}

void pack_indices(const Geometry& geometry, std::size_t levels, MeshPrimitive::Draft& packed) {
  const bool fits_16_bits = geometry.vertex_count <= std::numeric_limits<std::uint16_t>::max();
  packed.index_type = fits_16_bits ? IndexType::UInt16 : IndexType::UInt32;
  const auto append = fits_16_bits ? append_indices<std::uint16_t> : append_indices<std::uint32_t>;
  append(geometry.indices, packed);
  for (const std::vector<std::uint32_t>& indices : geometry.coarser_indices) append(indices, packed);
  packed.lods.resize(levels, IndexRange(packed.lods.back()));
  packed.indices.resize(round_up_to_4(packed.indices.size()));  // some APIs copy only whole words
}

std::vector<MorphedAttribute::Draft> pack_morphs(const Geometry& geometry) {
  std::map<std::string_view, MorphedAttribute::Draft> by_semantic;
  for (std::uint32_t target = 0; target < geometry.targets.size(); ++target) {
    for (const Channel& channel : geometry.targets[target]) {
      MorphedAttribute::Draft& morph = by_semantic[channel.semantic];
      morph.semantic = channel.semantic;
      morph.components = channel.format.components;
      morph.targets.push_back(target);
      morph.offsets.insert(morph.offsets.end(), channel.values.begin(), channel.values.end());
    }
  }
  std::vector<MorphedAttribute::Draft> morphs;
  morphs.reserve(by_semantic.size());
  for (auto& [semantic, morph] : by_semantic) morphs.push_back(std::move(morph));
  return morphs;
}

}  // namespace

MeshPrimitive::Draft pack_primitive(Geometry geometry, std::size_t levels) {
  std::ranges::sort(geometry.attributes, {}, &Channel::semantic);
  MeshPrimitive::Draft packed{.topology = geometry.topology,
                              .vertex_count = static_cast<std::uint32_t>(geometry.vertex_count),
                              .morphs = pack_morphs(geometry)};
  lay_out(geometry, packed);
  for (std::size_t i = 0; i < geometry.attributes.size(); ++i) {
    const VertexAttribute::Draft& attribute = packed.attributes[i];
    const VertexStream& stream = packed.streams[attribute.stream];
    store_channel(geometry.attributes[i], stream.stride, packed.vertices.data() + stream.offset + attribute.offset);
  }
  pack_indices(geometry, levels, packed);
  return packed;
}

}  // namespace kiln::baker
