// Sorts a section's rows into archetypes and chunks. The order is total, and depends on the entities alone.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "place/fragment.hpp"

namespace kiln::baker {

struct PlannedRow {
  const EntityTable* table;
  const std::byte* values;  // see EntityTable::values()
  std::uint32_t row;

  std::string_view id() const { return table->id(row); }
};

struct PlannedChunk {
  std::span<const PlannedRow> rows;
  std::uint32_t depth;
};

struct PlannedArchetype {
  std::vector<const ComponentSchema*> components;
  std::vector<PlannedChunk> chunks;
};

// Moving it keeps the chunks' rows valid.
struct ChunkPlan {
  BulkArray<PlannedRow> rows;  // by entity number
  std::vector<PlannedArchetype> archetypes;
};

ChunkPlan plan_chunks(std::span<const Fragment* const> fragments, const Vocabulary& vocabulary);

}  // namespace kiln::baker
