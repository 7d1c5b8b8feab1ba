// Sorts a section's rows into archetypes and chunks. The order is total, and depends on the entities alone.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "resolve/fragment.hpp"

namespace kiln::baker {

struct PlannedRow {
  std::uint32_t run;  // rows of one run may share a chunk: they have one archetype, depth and shared values
  std::uint32_t row;
  const EntityTable* table;
  MeshInstance drawn;  // rows are sorted by it, so that a renderer finds its batches
  std::string_view id;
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
  std::vector<PlannedRow> rows;  // by entity number
  std::vector<PlannedArchetype> archetypes;
};

ChunkPlan plan_chunks(std::span<const Fragment* const> fragments, const Vocabulary& vocabulary);

}  // namespace kiln::baker
