// A world's type-erased storage: its component types, archetypes and entity table. Chunks belong to their sources.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "base/pool.hpp"
#include "ecs/archetype.hpp"
#include "ecs/entity_table.hpp"
#include "ecs/reporter.hpp"

namespace kiln::detail {

class Store {
 public:
  explicit Store(std::function<void(std::string_view)> log) : reporter_(std::move(log)) {}

  Pool& pool() { return pool_; }
  EntityTable& entities() { return entities_; }
  Reporter& reporter() { return reporter_; }

  // Only ever appended to.
  std::span<const std::unique_ptr<Archetype>> archetypes() const { return archetypes_; }

  // `layouts` are sorted by id; `owner` keeps them alive.
  Archetype& archetype_of(std::span<const ComponentLayout* const> layouts, const std::shared_ptr<const void>& owner);

  void add(Chunk& chunk);
  void remove(Chunk& chunk);
  std::size_t entity_count() const { return entity_count_; }

  // Changes whenever a chunk comes or goes.
  std::uint64_t structure_version() const { return structure_version_; }

  // Must precede typed access: makes the program's layout the type's. False if the program has declared another one.
  bool declare(ComponentType& type, const ComponentLayout& layout) {
    return type.current.load(std::memory_order_acquire) == &layout || declare_first(type, layout);
  }

  // The version for all that one run of a system writes.
  Version begin_run() { return clock_.fetch_add(1, std::memory_order_relaxed) + 1; }

  // The version for a write between runs: later than every run so far.
  Version next_version() const { return clock_.load(std::memory_order_relaxed) + 1; }

 private:
  bool declare_first(ComponentType& type, const ComponentLayout& layout);

  Pool pool_;
  EntityTable entities_;
  Reporter reporter_;
  std::map<std::uint64_t, ComponentType> types_;
  std::vector<std::unique_ptr<Archetype>> archetypes_;
  std::map<std::vector<ComponentType*>, Archetype*> archetypes_by_types_;
  std::size_t entity_count_ = 0;
  std::uint64_t structure_version_ = 0;
  std::atomic<Version> clock_ = 0;
  std::mutex declaring_;
};

// Whether the bytes of one can be read as the other.
inline bool same_bytes(const ComponentLayout& a, const ComponentLayout& b) {
  return a.fingerprint == b.fingerprint && a.size == b.size && a.storage == b.storage && a.enableable == b.enableable;
}

}  // namespace kiln::detail
