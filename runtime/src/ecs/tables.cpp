#include "ecs/tables.hpp"

#include <algorithm>
#include <bit>

#include "kiln/hash.hpp"

namespace kiln::detail {
namespace {

std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  return std::rotl((hash ^ word) * 0x9E3779B97F4A7C15, 29);
}

bool is_roomy(const Chunk& chunk) {
  return !chunk.is_baked() && chunk.rows() < format::kMaxChunkRows;
}

}  // namespace

Tables::~Tables() {
  for (Archetype* archetype : archetypes_) {
    for (Table* table : archetype->tables()) {
      for (Chunk* chunk : table->chunks) pool_.unmake(chunk);
      pool_.unmake(table);
    }
    pool_.unmake(archetype);
  }
}

Archetype& Tables::archetype_of(std::span<ComponentType* const> types) {
  std::uint64_t hash = 0;
  for (const ComponentType* type : types) hash = mix(hash, type->id);
  for (auto [entry, end] = archetypes_by_hash_.equal_range(hash); entry != end; ++entry) {
    if (std::ranges::equal(entry->second->types(), types)) return *entry->second;
  }
  Archetype* archetype = archetypes_.emplace_back(pool_.make<Archetype>(types, &pool_));
  archetypes_by_hash_.emplace(hash, archetype);
  for (ComponentType* type : types) type->archetypes.push_back(archetype);
  return *archetype;
}

Table& Tables::table_for(const Recipe& recipe) {
  return find_or_add(archetype_of(recipe.types()), *recipe.home, recipe.depth, recipe.shared());
}

Table& Tables::table_for_baked(std::span<ComponentType* const> types, Home& home, std::uint32_t depth) {
  Table& table = find_or_add(archetype_of(types), home, depth, {});
  table.keyed =
      std::ranges::none_of(types, [](const ComponentType* type) { return type->layout().storage == Storage::Shared; });
  return table;
}

Table& Tables::find_or_add(Archetype& archetype, Home& home, std::uint32_t depth, std::span<const std::byte> shared) {
  std::uint64_t hash = mix(shared.empty() ? 0 : checksum(shared), depth);
  hash = mix(mix(hash, reinterpret_cast<std::uintptr_t>(&archetype)), reinterpret_cast<std::uintptr_t>(&home));
  for (auto [entry, end] = tables_by_hash_.equal_range(hash); entry != end; ++entry) {
    Table& table = *entry->second;
    if (table.archetype == &archetype && table.home == &home && table.depth == depth &&
        std::ranges::equal(table.shared, shared))
      return table;
  }
  Table& table = *pool_.make<Table>(&pool_);
  table.archetype = &archetype;
  table.home = &home;
  table.depth = depth;
  table.shared.assign(shared.begin(), shared.end());
  table.hash = hash;
  table.position_in_archetype = archetype.tables_.size();
  archetype.tables_.push_back(&table);
  home.tables.push_back(&table);
  tables_by_hash_.emplace(hash, &table);
  for (ComponentType* type : archetype.types()) ++type->table_count;
  ++table_count_;
  return table;
}

void Tables::retire(Table& table) {
  table.keyed = false;
  const auto [begin, end] = tables_by_hash_.equal_range(table.hash);
  const auto entry = std::find_if(begin, end, [&](const auto& listed) { return listed.second == &table; });
  if (entry != end) tables_by_hash_.erase(entry);
}

void Tables::remove_table(Table& table) {
  while (!table.chunks.empty()) remove_chunk(*table.chunks.back());
  retire(table);
  auto& siblings = table.archetype->tables_;
  siblings.back()->position_in_archetype = table.position_in_archetype;
  siblings[table.position_in_archetype] = siblings.back();
  siblings.pop_back();
  for (ComponentType* type : table.archetype->types()) {
    if (--type->table_count != 0) continue;
    // The owner is a catalog, which keeps its folder open.
    if (!type->declared) type->current = nullptr;
    type->owner.reset();
  }
  --table_count_;
  pool_.unmake(&table);
}

void Tables::sweep(Home& home) {
  std::erase_if(home.tables, [&](Table* table) {
    table->edges.clear();  // they lead only to tables of the same home
    const bool is_empty =
        std::ranges::all_of(table->chunks, [](const Chunk* chunk) { return chunk->live_count() == 0; });
    if (is_empty) remove_table(*table);
    return is_empty;
  });
}

void Tables::sweep() {
  homes_.clear();
  for (const Archetype* archetype : archetypes_) {
    for (const Table* table : archetype->tables()) {
      if (table->home->tables.front() == table) homes_.push_back(table->home);
    }
  }
  for (Home* home : homes_) sweep(*home);
  sweep_at_ = 2 * table_count_ + kSpareTables;
}

Chunk& Tables::add_chunk(Table& table, const BakedRows& baked, Version now) {
  Chunk& chunk = *pool_.make<Chunk>(table, baked, now, pool_);
  chunk.number_ = entities_.number_chunk(chunk);
  attach(chunk);
  return chunk;
}

void Tables::reshape(Chunk& chunk, Table& table, Version now) {
  detach(chunk);
  chunk.reshape(table, now);
  if (!table.roomy.empty() && table.roomy.front()->rows() == 0) remove_chunk(*table.roomy.front());
  attach(chunk);
}

void Tables::remove_chunk(Chunk& chunk) {
  detach(chunk);
  entities_.forget_chunk(chunk);
  pool_.unmake(&chunk);
}

void Tables::attach(Chunk& chunk) {
  chunk.position_ = chunk.table().chunks.size();
  chunk.table().chunks.push_back(&chunk);
  if (is_roomy(chunk)) add_roomy(chunk);
  ++version_;
}

void Tables::detach(Chunk& chunk) {
  if (is_roomy(chunk)) remove_roomy(chunk);
  auto& chunks = chunk.table().chunks;
  chunks.back()->position_ = chunk.position_;
  chunks[chunk.position_] = chunks.back();
  chunks.pop_back();
  ++version_;
}

void Tables::add_roomy(Chunk& chunk) {
  chunk.roomy_position_ = chunk.table().roomy.size();
  chunk.table().roomy.push_back(&chunk);
}

void Tables::remove_roomy(Chunk& chunk) {
  auto& roomy = chunk.table().roomy;
  roomy.back()->roomy_position_ = chunk.roomy_position_;
  roomy[chunk.roomy_position_] = roomy.back();
  roomy.pop_back();
}

void Tables::refile(Chunk& chunk) {
  if (chunk.live_count() != 0) {
    if (!chunk.is_baked()) add_roomy(chunk);
  } else if (chunk.is_baked() || chunk.table().roomy.size() > 1) {
    remove_chunk(chunk);
  }
}

}  // namespace kiln::detail
