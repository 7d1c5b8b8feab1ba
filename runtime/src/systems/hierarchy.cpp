#include "systems/hierarchy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>
#include <utility>

#include "base/parallel.hpp"
#include "kiln/components.hpp"
#include "systems/kernels.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {
namespace {

constexpr std::size_t kNone = SIZE_MAX;

template <class T>
std::size_t column_of(Store& store, const Archetype& archetype) {
  const std::size_t component = archetype.find(layout_of<T>());
  const bool usable = component != Archetype::kAbsent && store.declare(*archetype.types()[component], layout_of<T>());
  return usable ? values_column(component) : kNone;
}

// The world transforms of a chunk that holds parents.
struct ParentChunk {
  std::uint64_t first = 0;  // the key_of() its first entity
  std::uint64_t rows = 0;
  const WorldTransform* worlds = nullptr;
};

// A chunk's entities have consecutive keys, so one comparison tells whether an entity is among them.
std::uint64_t key_of(Entity entity) {
  return std::bit_cast<std::uint64_t>(entity);
}

// A parent that is gone, or that is not above its child, counts as the origin.
ParentChunk chunk_of_parent(Store& store, Entity parent, std::uint32_t child_depth) {
  static constexpr WorldTransform kOrigin;
  Chunk* chunk = store.entities().find(parent).chunk;
  const bool is_above = chunk != nullptr && chunk->depth() < child_depth;
  const std::size_t column = is_above ? column_of<WorldTransform>(store, chunk->archetype()) : kNone;
  const std::byte* worlds = column != kNone ? chunk->read(column) : nullptr;
  if (worlds == nullptr) return {key_of(parent), 1, &kOrigin};
  return {key_of(chunk->first()), chunk->rows(), reinterpret_cast<const WorldTransform*>(worlds)};
}

void place_under_parents(Store& store, const Chunk& chunk, const Transform* locals, const Parent* parents,
                         WorldTransform* worlds) {
  ParentChunk above;  // neighbouring rows mostly have their parents in one chunk
  std::array<const WorldTransform*, 128> batch;
  for (std::size_t first = 0; first < chunk.rows(); first += batch.size()) {
    const std::size_t count = std::min(batch.size(), chunk.rows() - first);
    for (std::size_t row = 0; row < count; ++row) {
      const Entity parent = parents[first + row].entity;
      if (key_of(parent) - above.first >= above.rows) [[unlikely]] {
        above = chunk_of_parent(store, parent, chunk.depth());
      }
      batch[row] = above.worlds + (key_of(parent) - above.first);
    }
    place_children(locals + first, batch.data(), worlds + first, count);
  }
}

std::vector<Entity> chunks_of_parents(Store& store, std::span<const Parent> parents) {
  std::vector<Entity> firsts;
  for (const Parent& parent : parents) {
    const Chunk* chunk = store.entities().find(parent.entity).chunk;
    if (chunk != nullptr && (firsts.empty() || firsts.back() != chunk->first())) firsts.push_back(chunk->first());
  }
  std::ranges::sort(firsts);
  return {firsts.begin(), std::unique(firsts.begin(), firsts.end())};
}

}  // namespace

void Hierarchy::operator()(World& world) {
  WorldState& state = state_of(world);
  Store& store = *state.store;
  find_nodes(state.store);
  const Version now = store.begin_run();

  const auto update = [&](std::size_t index) {
    const Node& node = *stale_[index];
    Chunk& chunk = *node.chunk;
    const auto* locals = reinterpret_cast<const Transform*>(chunk.read(node.local));
    const auto* parents = reinterpret_cast<const Parent*>(node.parent != kNone ? chunk.read(node.parent) : nullptr);
    auto* worlds = reinterpret_cast<WorldTransform*>(chunk.write(node.world, now));
    if (chunk.damaged()) return;
    if (parents != nullptr) {
      place_under_parents(store, chunk, locals, parents, worlds);
    } else {
      place_roots(locals, worlds, chunk.rows());
    }
  };

  bool ancestors_moved = false;
  for (auto node = nodes_.begin(); node != nodes_.end();) {
    bool level_moved = false;
    stale_.clear();
    for (const std::uint32_t depth = node->chunk->depth(); node != nodes_.end() && node->chunk->depth() == depth;
         ++node) {
      if (is_stale(store, *node, ancestors_moved)) stale_.push_back(&*node);
      level_moved |= written(*node->chunk, node->world);
    }
    parallel_for(state.executor, stale_.size(), update);
    ancestors_moved |= level_moved || !stale_.empty();
  }
  last_run_ = now;
}

void Hierarchy::find_nodes(const std::shared_ptr<Store>& store) {
  if (store_.lock() != store) {
    *this = {};
    store_ = store;
  }
  if (structure_version_ == store->structure_version()) return;
  structure_version_ = store->structure_version();

  std::vector<Node> known = std::exchange(nodes_, {});
  std::ranges::sort(known, {}, &Node::first);
  for (const auto& archetype : store->archetypes()) {
    const std::size_t world = column_of<WorldTransform>(*store, *archetype);
    if (world == kNone) continue;
    const std::size_t local = column_of<Transform>(*store, *archetype);
    const std::size_t parent = column_of<Parent>(*store, *archetype);
    for (Chunk* chunk : archetype->chunks()) {
      const auto old = std::ranges::lower_bound(known, chunk->first(), {}, &Node::first);
      const bool is_known = old != known.end() && old->first == chunk->first();
      nodes_.push_back(is_known ? std::move(*old) : Node{chunk, chunk->first(), world, local, parent, {}});
    }
  }
  std::ranges::sort(nodes_, {}, [](const Node& node) { return std::tuple(node.chunk->depth(), node.first); });
}

bool Hierarchy::written(const Chunk& chunk, std::size_t column) const {
  return chunk.version(column) > last_run_;
}

bool Hierarchy::is_stale(Store& store, Node& node, bool ancestors_moved) const {
  if (node.local == kNone) return false;
  if (written(*node.chunk, node.local)) return true;
  if (node.parent == kNone || !ancestors_moved) return false;

  if (node.parent_chunks.empty()) {
    const auto* parents = reinterpret_cast<const Parent*>(node.chunk->read(node.parent));
    if (parents != nullptr) node.parent_chunks = chunks_of_parents(store, {parents, node.chunk->rows()});
  }
  return std::ranges::any_of(node.parent_chunks, [&](Entity first) {
    const Chunk* chunk = store.entities().find(first).chunk;
    const std::size_t column = chunk != nullptr ? column_of<WorldTransform>(store, chunk->archetype()) : kNone;
    return column != kNone && written(*chunk, column);
  });
}

}  // namespace kiln::detail
