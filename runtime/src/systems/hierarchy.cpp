#include "systems/hierarchy.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/parallel.hpp"
#include "kiln/components.hpp"
#include "systems/kernels.hpp"
#include "world/world_state.hpp"

namespace kiln::detail {
namespace {

// Finds parents' world transforms. Neighbouring rows mostly have their parents in one chunk.
class ParentFinder {
 public:
  ParentFinder(Store& store, std::uint32_t child_depth, ParentChunks& seen)
      : store_(store), child_depth_(child_depth), seen_(seen) {
    seen = {.owner_born = seen.owner_born, .known = true};
  }

  // A parent that is gone, has none, or is not above its child counts as the origin.
  const WorldTransform* world_of(Entity parent) {
    const std::uint64_t offset = std::bit_cast<std::uint64_t>(parent) - first_;
    return offset < consecutive_ ? worlds_ + offset : search(parent);
  }

 private:
  const WorldTransform* search(Entity parent) {
    static constexpr WorldTransform kOrigin;
    const Place place = store_.entities().find(parent);
    if (place.chunk != chunk_) enter(place.chunk);
    return worlds_ != nullptr ? worlds_ + place.row : &kOrigin;
  }

  void enter(Chunk* chunk) {
    chunk_ = chunk;
    worlds_ = nullptr;
    consecutive_ = 0;
    if (chunk == nullptr || chunk->table().depth >= child_depth_) return;
    seen_.add(chunk->number());
    const std::size_t component = store_.find(chunk->archetype(), layout_of<WorldTransform>());
    if (component != kNoComponent) worlds_ = reinterpret_cast<const WorldTransform*>(chunk->read(component));
    if (worlds_ == nullptr || !chunk->is_baked() || chunk->live_count() != chunk->rows()) return;
    first_ = std::bit_cast<std::uint64_t>(chunk->baked().first);
    consecutive_ = chunk->rows();
  }

  Store& store_;
  std::uint32_t child_depth_;
  ParentChunks& seen_;
  const Chunk* chunk_ = nullptr;
  const WorldTransform* worlds_ = nullptr;
  std::uint64_t first_ = 0;  // the handles of a baked chunk follow each other, also as numbers
  std::uint64_t consecutive_ = 0;
};

// This system goes by chunks, without a query that would tell the observer.
void note_update(Observer& observer, std::uint32_t rows, bool has_parents) {
  const auto visit = [&](const ComponentLayout& layout, Touch access) {
    observer.note(layout, access);
    observer.note(layout, Touch::VisitsRows, rows);
  };
  visit(layout_of<Transform>(), Touch::AsksToRead);
  visit(layout_of<WorldTransform>(), Touch::OpensToWriting);
  if (!has_parents) return;
  visit(layout_of<Parent>(), Touch::AsksToRead);
  observer.note(layout_of<WorldTransform>(), Touch::LooksUp, rows);
}

}  // namespace

void ParentChunks::add(std::uint32_t number) {
  if (std::find(numbers.begin(), numbers.begin() + count, number) != numbers.begin() + count) return;
  too_many = count == numbers.size();
  if (!too_many) numbers[count++] = number;
}

void Hierarchy::operator()(World& world) {
  WorldState& state = state_of(world);
  Store& store = *state.store;
  find_nodes(state.store);
  const Version now = store.begin_run();

  const auto moved = [&](const Chunk* chunk) { return has_moved(store, chunk); };
  bool any_moved = std::ranges::any_of(others_, moved);
  for (auto node = nodes_.begin(); node != nodes_.end();) {
    const auto level = node;
    stale_.clear();
    for (; node != nodes_.end() && node->depth == level->depth; ++node) {
      if (is_stale(store, *node, any_moved)) stale_.push_back(&*node);
    }
    parallel_for(state.executor, stale_.size(), [&](std::size_t index) { update(store, *stale_[index], now); });
    any_moved = any_moved || std::ranges::any_of(level, node, moved, &Node::chunk);
  }
  last_run_ = now;
}

void Hierarchy::find_nodes(const std::shared_ptr<Store>& store) {
  if (store_.lock() != store) {
    *this = {};
    store_ = store;
  }
  if (tables_version_ == store->tables().version()) return;
  tables_version_ = store->tables().version();

  nodes_.clear();
  others_.clear();
  for (const Archetype* archetype : store->tables().archetypes()) {
    const std::size_t world = store->find(*archetype, layout_of<WorldTransform>());
    const std::size_t local = store->find(*archetype, layout_of<Transform>());
    const std::size_t parent = store->find(*archetype, layout_of<Parent>());
    for (const Table* table : archetype->tables()) {
      if (table->home->hidden) continue;
      if (world == kNoComponent || local == kNoComponent) {
        others_.insert(others_.end(), table->chunks.begin(), table->chunks.end());
        continue;
      }
      for (Chunk* chunk : table->chunks) {
        nodes_.push_back({chunk, table->depth, world, local, parent});
        parents_.resize(std::max<std::size_t>(parents_.size(), chunk->number() + 1));
        if (parents_[chunk->number()].owner_born != chunk->born()) parents_[chunk->number()] = {chunk->born()};
      }
    }
  }
  std::ranges::sort(nodes_, {}, [](const Node& node) { return std::tuple(node.depth, node.chunk->number()); });
}

// Whether a parent in it may be elsewhere in the world, or in another chunk, than at the last run.
bool Hierarchy::has_moved(Store& store, const Chunk* chunk) const {
  if (chunk == nullptr || std::max(chunk->arrived(), chunk->departed()) > last_run_) return true;
  const std::size_t world = store.find(chunk->archetype(), layout_of<WorldTransform>());
  return world != kNoComponent && chunk->version(world) > last_run_;
}

bool Hierarchy::is_stale(Store& store, const Node& node, bool any_moved) {
  Chunk& chunk = *node.chunk;
  if (chunk.live_count() == 0) return false;
  if (std::max(chunk.arrived(), chunk.version(node.local)) > last_run_) return true;
  if (node.parent == kNoComponent) return false;
  if (chunk.version(node.parent) > last_run_) return true;
  if (!any_moved) return false;

  ParentChunks& above = parents_[chunk.number()];
  if (!above.known) {
    ParentFinder finder(store, node.depth, above);
    const auto* parents = reinterpret_cast<const Parent*>(chunk.read(node.parent));
    for (std::uint32_t row = 0; parents != nullptr && row < chunk.rows(); ++row) finder.world_of(parents[row].entity);
  }
  return above.too_many ||
         std::any_of(above.numbers.begin(), above.numbers.begin() + above.count, [&](std::uint32_t number) {
           const Chunk* holder = store.entities().chunk_numbered(number);
           // A chunk that is younger than its children has the number of one that has gone.
           return has_moved(store, holder) || holder->born() > std::max(last_run_, chunk.born());
         });
}

void Hierarchy::update(Store& store, const Node& node, Version now) {
  Chunk& chunk = *node.chunk;
  const auto* locals = reinterpret_cast<const Transform*>(chunk.read(node.local));
  const auto* parents =
      reinterpret_cast<const Parent*>(node.parent != kNoComponent ? chunk.read(node.parent) : nullptr);
  auto* worlds = reinterpret_cast<WorldTransform*>(chunk.write(node.world));
  if (chunk.damaged()) return;
  chunk.mark_written(node.world, now);
  if (store.observer() != nullptr) note_update(*store.observer(), chunk.live_count(), parents != nullptr);
  if (parents == nullptr) return place_roots(locals, worlds, chunk.rows());

  ParentFinder finder(store, node.depth, parents_[chunk.number()]);
  std::array<const WorldTransform*, 128> batch;
  for (std::size_t first = 0; first < chunk.rows(); first += batch.size()) {
    const std::size_t count = std::min(batch.size(), chunk.rows() - first);
    for (std::size_t row = 0; row < count; ++row) batch[row] = finder.world_of(parents[first + row].entity);
    place_children(locals + first, batch.data(), worlds + first, count);
  }
}

}  // namespace kiln::detail
