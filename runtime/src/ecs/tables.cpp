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

// Null if the home has none, and then `hash` is that for a new one.
Table* find_table(Archetype& archetype, Home& home, std::uint32_t depth, std::span<const std::byte> shared,
                  std::uint64_t& hash) {
  hash = mix(mix(shared.empty() ? 0 : checksum(shared), depth), reinterpret_cast<std::uintptr_t>(&archetype));
  for (auto [entry, end] = home.tables_by_hash.equal_range(hash); entry != end; ++entry) {
    Table& table = *entry->second;
    if (table.archetype == &archetype && table.depth == depth && std::ranges::equal(table.shared, shared))
      return &table;
  }
  return nullptr;
}

Table& make_table(Archetype& archetype, Home& home, std::uint32_t depth, std::uint64_t hash, Pool& pool) {
  Table& table = *pool.make<Table>(&pool);
  table.archetype = &archetype;
  table.home = &home;
  table.depth = depth;
  table.hash = hash;
  home.tables.push_back(&table);
  home.tables_by_hash.emplace(hash, &table);
  return table;
}

}  // namespace

std::size_t Home::live_count() const {
  std::size_t count = 0;
  for (const Table* table : tables) {
    for (const Chunk* chunk : table->chunks) count += chunk->live_count();
  }
  return count;
}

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
  Archetype& archetype = archetype_of(recipe.types());
  std::uint64_t hash = 0;
  if (Table* table = find_table(archetype, *recipe.home, recipe.depth, recipe.shared(), hash)) return *table;
  Table& table = make_table(archetype, *recipe.home, recipe.depth, hash, pool_);
  table.shared.assign(recipe.shared().begin(), recipe.shared().end());
  list(table);
  return table;
}

// Baked chunks share a table whatever their shared values.
Chunk& Tables::stage_chunk(Home& home, Archetype& archetype, std::uint32_t depth, const BakedRows& baked, Pool& pool) {
  std::uint64_t hash = 0;
  Table* table = find_table(archetype, home, depth, {}, hash);
  if (table == nullptr) {
    table = &make_table(archetype, home, depth, hash, pool);
    table->keyed = std::ranges::none_of(
        archetype.types(), [](const ComponentType* type) { return type->layout().storage == Storage::Shared; });
  }
  Chunk& chunk = *pool.make<Chunk>(*table, baked, 0, pool);
  chunk.position_ = table->chunks.size();
  table->chunks.push_back(&chunk);
  return chunk;
}

void Tables::clear(Home& home, Pool& pool) {
  for (Table* table : home.tables) {
    for (Chunk* chunk : table->chunks) pool.unmake(chunk);
    pool.unmake(table);
  }
  home.tables.clear();
  home.tables_by_hash.clear();
}

void Tables::enter(Home& home, Version now) {
  for (Table* table : home.tables) {
    list(*table);
    for (Chunk* chunk : table->chunks) {
      chunk->born_ = now;
      chunk->number_ = entities_.number_chunk(*chunk);
    }
  }
  sweep_at_ += home.tables.size();  // these are not empty, and a sweep would be a hitch
  ++version_;
}

void Tables::leave(Home& home) {
  for (Table* table : home.tables) {
    unlist(*table);
    for (Chunk* chunk : table->chunks) {
      entities_.forget_chunk(*chunk);
      chunk->number_ = 0;
    }
  }
  sweep_at_ -= std::min(home.tables.size(), sweep_at_ - kSpareTables);
  ++version_;
}

void Tables::list(Table& table) {
  auto& siblings = table.archetype->tables_;
  if (siblings.empty()) {
    for (ComponentType* type : table.archetype->types()) ++type->archetypes_in_use;
  }
  table.position_in_archetype = siblings.size();
  siblings.push_back(&table);
  ++table_count_;
}

void Tables::unlist(Table& table) {
  auto& siblings = table.archetype->tables_;
  siblings.back()->position_in_archetype = table.position_in_archetype;
  siblings[table.position_in_archetype] = siblings.back();
  siblings.pop_back();
  --table_count_;
  if (!siblings.empty()) return;
  for (ComponentType* type : table.archetype->types()) {
    if (--type->archetypes_in_use == 0 && !keeps_layouts) type->drop_baked_layout();
  }
}

void Tables::retire(Table& table) {
  table.keyed = false;
  const auto [begin, end] = table.home->tables_by_hash.equal_range(table.hash);
  const auto entry = std::find_if(begin, end, [&](const auto& listed) { return listed.second == &table; });
  if (entry != end) table.home->tables_by_hash.erase(entry);
}

void Tables::remove_table(Table& table) {
  while (!table.chunks.empty()) remove_chunk(*table.chunks.back());
  retire(table);
  unlist(table);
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

Chunk& Tables::add_chunk(Table& table, Version now) {
  Chunk& chunk = *pool_.make<Chunk>(table, BakedRows(), now, pool_);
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
