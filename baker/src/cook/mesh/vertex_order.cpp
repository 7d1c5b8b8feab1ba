#include "cook/mesh/vertex_order.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace kiln::baker {
namespace {

constexpr std::uint32_t kUnseen = ~std::uint32_t{0};

void mix_into(std::vector<std::uint64_t>& hashes, const Channel& channel) {
  const auto* bytes = reinterpret_cast<const std::byte*>(channel.values.data());
  const std::size_t width = channel.width;
  for (std::size_t i = 0; i < width; ++i) {
    for (std::size_t vertex = 0; vertex < hashes.size(); ++vertex) {
      std::uint32_t word = 0;
      std::memcpy(&word, bytes + (vertex * width + i) * sizeof word, sizeof word);
      hashes[vertex] = (std::rotl(hashes[vertex], 31) ^ word) * 0x9E3779B97F4A7C15;
    }
  }
}

}  // namespace

std::vector<std::uint32_t> VertexClasses::examples() const {
  std::vector<std::uint32_t> vertices(count);
  for (std::uint32_t vertex = 0; vertex < of_vertex.size(); ++vertex) vertices[of_vertex[vertex]] = vertex;
  return vertices;
}

// meshoptimizer's welding takes only triangles, and at most 16 channels.
VertexClasses equal_vertices(std::span<const Channel* const> channels, std::size_t vertex_count) {
  std::vector<std::uint64_t> hashes(vertex_count);
  for (const Channel* channel : channels) mix_into(hashes, *channel);
  const auto are_equal = [&](std::uint32_t a, std::uint32_t b) {
    return hashes[a] == hashes[b] && std::ranges::all_of(channels, [&](const Channel* channel) {
             return std::memcmp(channel->at(a), channel->at(b), channel->width * sizeof(float)) == 0;
           });
  };

  std::vector<std::uint32_t> table(std::bit_ceil(2 * vertex_count + 2), kUnseen);
  const int shift = 64 - std::countr_zero(table.size());
  VertexClasses classes{.of_vertex = std::vector<std::uint32_t>(vertex_count)};
  for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
    std::size_t slot = hashes[vertex] >> shift;
    while (table[slot] != kUnseen && !are_equal(table[slot], vertex)) slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == kUnseen) {
      table[slot] = vertex;
      classes.of_vertex[vertex] = static_cast<std::uint32_t>(classes.count++);
    } else {
      classes.of_vertex[vertex] = classes.of_vertex[table[slot]];
    }
  }
  return classes;
}

bool has_crowded_vertex(const std::vector<std::uint32_t>& triangles, std::size_t vertex_count) {
  constexpr std::uint32_t kMostTriangles = 1024;
  if (triangles.size() <= 3 * kMostTriangles) return false;
  std::vector<std::uint32_t> uses(vertex_count);
  return std::ranges::any_of(triangles, [&](std::uint32_t vertex) { return ++uses[vertex] > kMostTriangles; });
}

void order_for_vertex_cache(std::vector<std::uint32_t>& triangles, std::size_t vertex_count) {
  constexpr unsigned kCacheSize = 16;
  if (has_crowded_vertex(triangles, vertex_count)) {
    meshopt_optimizeVertexCacheFifo(triangles.data(), triangles.data(), triangles.size(), vertex_count, kCacheSize);
  } else {
    meshopt_optimizeVertexCache(triangles.data(), triangles.data(), triangles.size(), vertex_count);
  }
}

void weld_and_order(Geometry& geometry) {
  const VertexClasses welded = equal_vertices(geometry.channels(), geometry.vertex_count);
  for (std::uint32_t& index : geometry.indices) index = welded.of_vertex[index];
  if (geometry.topology == Topology::Triangles) order_for_vertex_cache(geometry.indices, welded.count);

  // meshoptimizer's order for fetch is this one, but it takes only triangles.
  const std::vector<std::uint32_t> examples = welded.examples();
  std::vector<std::uint32_t> numbers(welded.count, kUnseen);
  std::vector<std::uint32_t> sources;
  sources.reserve(welded.count);
  for (std::uint32_t& index : geometry.indices) {
    if (numbers[index] == kUnseen) {
      numbers[index] = static_cast<std::uint32_t>(sources.size());
      sources.push_back(examples[index]);
    }
    index = numbers[index];
  }
  geometry.rearrange(sources);
}

}  // namespace kiln::baker
