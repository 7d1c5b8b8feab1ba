// A world's type-erased storage. It moves rows as it is told: what components mean is the world's business.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/pool.hpp"
#include "ecs/entity_table.hpp"
#include "ecs/observer.hpp"
#include "ecs/reporter.hpp"
#include "ecs/tables.hpp"
#include "kiln/function_ref.hpp"

namespace kiln::detail {

// Rows that were added to a chunk.
struct NewRows {
  Chunk* chunk = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

// Builds and reads chunks that are not entered, on threads of its own, by the types' layouts.
class Stager {
 public:
  // Until resume(), none of its threads is at that, and it holds no chunk that has left. With `outdates`, it will build
  // again those that it has built. Pauses may nest.
  virtual void pause(bool outdates) = 0;
  virtual void resume() = 0;

 protected:
  ~Stager() = default;
};

class Store {
 public:
  explicit Store(std::function<void(std::string_view)> log, std::pmr::memory_resource* memory = nullptr)
      : pool_(memory), reporter_(std::move(log)) {}

  Pool& pool() { return pool_; }
  EntityTable& entities() { return entities_; }
  Tables& tables() { return tables_; }
  Reporter& reporter() { return reporter_; }
  Recipe& recipe() { return recipe_; }
  Home& no_section() { return no_section_; }
  std::size_t entity_count() const { return entity_count_; }

  // ---- The observer, which is mostly null

  Observer* observer() const { return observer_; }
  void set_observer(Observer* observer);

  // ---- Types

  // Must precede typed access: makes the program's layout the type's. False if the program has declared another one.
  bool declare(ComponentType& type, const ComponentLayout& layout) {
    return type.current.load(std::memory_order_acquire) == &layout || declare_first(type, layout);
  }

  // The component's position, with its type declared; or kNoComponent.
  std::size_t find(const Archetype& archetype, const ComponentLayout& layout) {
    const std::size_t component = archetype.find(layout);
    return component != kNoComponent && declare(*archetype.types()[component], layout) ? component : kNoComponent;
  }

  // Null if the world has not met it.
  ComponentType* find_type(std::uint64_t id);

  // Both are for structural changes. The first is null if declare() fails; `owner` keeps a baked layout alive.
  ComponentType* declared_type(const ComponentLayout& layout);
  ComponentType& baked_type(const ComponentLayout& layout, const std::shared_ptr<const void>& owner);

  // Lets go of the layouts that are neither declared nor in use.
  void drop_baked_layouts();

  void each_type(FunctionRef<void(ComponentType&)> visit);

  // Makes a declared type's ColumnIndex if need be, and gives it to the Locator. Safe from several threads.
  void index_columns(ComponentType& type);

  // ---- Rows

  // Brings a section's staged chunks into the world, and takes them out again as they are. `has_survivors` if some of
  // its entities have gone to another home: the range's pages are then the caller's to close.
  void enter(HandleRange& range, Home& home);
  void leave(HandleRange& range, Home& home, bool has_survivors);

  // Handles with no range, for the caller to give rows. Gives how many there were left, and reports if too few.
  std::size_t deal(Archetype& archetype, std::span<Entity> entities);

  // Up to `count` rows in one chunk, out of `expected`. The caller gives them their entities and values.
  NewRows add_rows(Table& table, std::size_t count, std::size_t expected);

  // The values of components that it gains are left to the caller. No chunk if a column is damaged.
  [[gnu::always_inline]] Place move(Place from, Table& table) {
    if (&from.chunk->table() == &table) return from;
    if (!from.chunk->open_all()) return {};
    return move(from, tables_.chunk_with_room(table, next_version()));
  }

  // Gives the entity a new row, with the components that both have, and leaves the old one for its home to take with
  // it. Its columns must be open.
  void copy_out(Place from, Table& table);

  // Moves a pooled chunk's rows to the other chunks of its table, if those have room for all. Otherwise a chunk that
  // changes its table each frame would leave ever more sparse ones behind.
  void merge(Chunk& chunk);

  void erase(Place place);
  void erase(Chunk& chunk);

  // ---- Stagers

  void add_stager(Stager& stager);
  void remove_stager(Stager& stager);

  // Pauses all while it lasts.
  class Pause {
   public:
    Pause(Store& store, bool outdates) : store_(store) {
      for (Stager* stager : store_.stagers_) stager->pause(outdates);
    }
    Pause(const Pause&) = delete;
    ~Pause() {
      for (Stager* stager : store_.stagers_) stager->resume();
    }

   private:
    Store& store_;
  };

  // ---- Time

  // The version for all that one run of a system writes.
  Version begin_run() { return clock_.fetch_add(1, std::memory_order_relaxed) + 1; }

  // The version for a change between runs: later than every run so far.
  Version next_version() const { return clock_.load(std::memory_order_relaxed) + 1; }

  // While there is one of these, rows must stay where they are.
  class Iteration {
   public:
    explicit Iteration(Store& store) : store_(store) { ++store_.iterations_; }
    Iteration(const Iteration&) = delete;
    ~Iteration() { --store_.iterations_; }

   private:
    Store& store_;
  };

  bool is_iterating() const { return iterations_.load(std::memory_order_relaxed) != 0; }

 private:
  bool declare_first(ComponentType& type, const ComponentLayout& layout);
  void convert(ComponentType& type, const ComponentLayout& layout);

  [[gnu::always_inline]] Place move(Place from, Chunk& chunk) {
    const std::uint32_t row = chunk.rows();
    entities_.move(from.chunk->entity(from.row).index, chunk, row);
    vacate(from, &chunk);
    tables_.grew(chunk);
    return {&chunk, row};
  }

  [[gnu::always_inline]] void vacate(Place place, Chunk* target) {
    const Entity filler = place.chunk->remove_row(place.row, target, next_version());
    if (filler) entities_.move(filler.index, *place.chunk, place.row);
    tables_.shrank(*place.chunk);
  }

  Pool pool_;
  EntityTable entities_{pool_};
  std::pmr::unordered_map<std::uint64_t, ComponentType> types_{&pool_};
  Home no_section_{&pool_};
  Tables tables_{pool_, entities_};
  Recipe recipe_{&pool_};
  Reporter reporter_;
  std::size_t entity_count_ = 0;  // without prefabs' own
  Observer* observer_ = nullptr;
  std::atomic<Version> clock_ = 0;
  std::atomic<std::uint32_t> iterations_ = 0;
  std::mutex declaring_;
  std::vector<Stager*> stagers_;
};

// For a component whose (shared) or (buffer) attribute is not what it was when baked.
Error storage_changed(const ComponentLayout& layout);

}  // namespace kiln::detail
