// What a store holds at one moment.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "ecs/store.hpp"

namespace kiln::detail {

// The groups of entities that could share chunks but for one tag or one shared component's value, and its partners.
struct ChunkSplit {
  std::uint64_t entities = 0;
  std::uint64_t chunks = 0;                // that they need
  std::uint64_t chunks_joined = 0;         // that they would need
  std::vector<std::string_view> partners;  // the others that divide the world's entities in just the same way
};

struct Population {
  const ComponentLayout* layout = nullptr;
  std::uint64_t entities = 0;
  std::uint64_t chunks = 0;
  std::uint64_t bytes = 0;
  std::uint64_t value_bytes = 0;  // without buffers' headers and switches

  // Of a shared component, and of one that could be a blob.
  std::uint64_t distinct_values = 0;
  std::uint64_t distinct_bytes = 0;

  ChunkSplit split;
};

struct Census {
  std::uint64_t entities = 0;
  std::uint64_t chunks = 0;
  std::map<std::uint64_t, Population> components;  // by id
};

Census take_census(Store& store);

// A game cannot change how these are declared.
inline bool is_built_in(std::string_view component) {
  return component.starts_with("kiln.");
}

// By its declaration alone.
bool could_be_blob(const ComponentLayout& layout);

}  // namespace kiln::detail
