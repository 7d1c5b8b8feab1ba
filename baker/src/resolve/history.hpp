// What set an entity's values. Only `kiln trace` keeps it: otherwise every entity's history is null.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "schema/schemas.hpp"
#include "source/json.hpp"

namespace kiln::baker {

// An entity's history is its latest assignment. Instances share their prefab's part of the chain.
struct Assignment {
  enum class Kind { Named, Bytes, Enabled, Removed };

  const Assignment* previous = nullptr;
  const ComponentSchema* component = nullptr;
  Kind kind = Kind::Named;
  std::uint32_t offset = 0;  // of the bytes, in the component
  std::uint32_t size = 0;
  std::optional<SourceText> source;  // absent if a custom baker did it
  std::uint32_t source_offset = 0;
  std::string_view baker;
};

// Owns the assignments. Safe to use from several threads.
class Histories {
 public:
  // Each makes `history` one longer, or more.
  void add(const Assignment*& history, Assignment assignment);
  void add_whole(const Assignment*& history, const ComponentSchema& component, JsonValue where);
  void add_merged(const Assignment*& history, const ComponentSchema& component, JsonMember written);

 private:
  void add_fields(const Assignment*& history, const ComponentSchema& component, const Compound& compound,
                  std::uint32_t offset, JsonValue object);

  std::mutex mutex_;
  std::deque<Assignment> assignments_;
};

}  // namespace kiln::baker
