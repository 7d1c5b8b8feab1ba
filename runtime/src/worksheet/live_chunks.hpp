#pragma once

#include "ecs/store.hpp"

namespace kiln::detail {

// Visits the chunks that hold entities of the world: not a prefab's, nor an empty or damaged one.
template <class Visit>
void each_live_chunk(Store& store, const Visit& visit) {
  for (const Archetype* archetype : store.tables().archetypes()) {
    for (const Table* table : archetype->tables()) {
      if (table->home->hidden) continue;
      for (Chunk* chunk : table->chunks) {
        if (chunk->live_count() != 0 && !chunk->damaged()) visit(*chunk);
      }
    }
  }
}

}  // namespace kiln::detail
