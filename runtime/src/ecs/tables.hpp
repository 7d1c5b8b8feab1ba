// Owns a world's archetypes, tables and chunks, and finds them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "ecs/entity_table.hpp"
#include "ecs/recipe.hpp"

namespace kiln::detail {

class Tables {
 public:
  Tables(Pool& pool, EntityTable& entities)
      : pool_(pool), entities_(entities), archetypes_(&pool), archetypes_by_hash_(&pool), homes_(&pool) {}
  ~Tables();

  // Only ever appended to.
  std::span<Archetype* const> archetypes() const { return archetypes_; }

  // Changes whenever a chunk comes, goes or changes its table.
  std::uint64_t version() const { return version_; }

  Table& table_for(const Recipe& recipe);

  // `types` are sorted by id.
  Archetype& archetype_of(std::span<ComponentType* const> types);

  // It takes no more rows.
  void retire(Table& table);

  // ---- Chunks

  Chunk& add_chunk(Table& table, Version now);
  Chunk& chunk_with_room(Table& table, Version now) {
    return table.roomy.empty() ? add_chunk(table, now) : *table.roomy.back();
  }

  // One of these follows each change to a chunk's rows. An empty chunk goes, unless it is its table's only room.
  void grew(Chunk& chunk) {
    if (chunk.rows() == format::kMaxChunkRows) remove_roomy(chunk);
  }
  void shrank(Chunk& chunk) {
    if (chunk.live_count() == 0 || chunk.rows() + 1 == format::kMaxChunkRows) [[unlikely]]
      refile(chunk);
  }

  void reshape(Chunk& chunk, Table& table, Version now);
  void remove_chunk(Chunk& chunk);

  // ---- A section's home is built and cleared on any thread, while it is not entered.

  static Chunk& stage_chunk(Home& home, Archetype& archetype, std::uint32_t depth, const BakedRows& baked, Pool& pool);
  static void clear(Home& home, Pool& pool);
  void enter(Home& home, Version now);
  void leave(Home& home);

  // A type that the program has not declared loses its layout with its last table, unless this is set.
  bool keeps_layouts = false;

  // ---- Empty tables stay for a while, since they are mostly used again.

  bool wants_sweep() const { return table_count_ > sweep_at_; }
  void sweep();
  void sweep(Home& home);

 private:
  void list(Table& table);
  void unlist(Table& table);
  void remove_table(Table& table);
  void attach(Chunk& chunk);
  void detach(Chunk& chunk);
  void add_roomy(Chunk& chunk);
  void remove_roomy(Chunk& chunk);
  void refile(Chunk& chunk);

  static constexpr std::size_t kSpareTables = 256;

  Pool& pool_;
  EntityTable& entities_;
  std::pmr::vector<Archetype*> archetypes_;
  std::pmr::unordered_multimap<std::uint64_t, Archetype*> archetypes_by_hash_;
  std::pmr::vector<Home*> homes_;  // only during sweep()
  std::size_t table_count_ = 0;
  std::size_t sweep_at_ = kSpareTables;
  std::uint64_t version_ = 1;
};

}  // namespace kiln::detail
